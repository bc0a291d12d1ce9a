// The move list, and the buttons that look back through it.
import type { BoardView } from "../generated/board";
import { enable, iconButton, relabel } from "../ui/button";
import { h } from "../ui/dom";
import { BACK, FIRST, FORWARD, LAST, PAUSE, PLAY } from "../ui/icons";
import type { Part } from "./part";

export type Timeline = Pick<
  BoardView,
  "revision" | "ply" | "plies" | "moves" | "movers" | "first"
> & {
  /** The first ply that can be looked back to. */
  earliest?: number;
};

const AUTOPLAY_MS = 900;

export interface Cursor {
  seek(ply: number): void;
  browse(plies: number): void;
}

export function createHistory(cursor: Cursor, signal: AbortSignal): Part<Timeline> {
  const list = h("div", { class: "bw-moves", role: "listbox", "aria-label": "Moves", tabindex: 0 });
  const entries = new Map<number, HTMLElement>(); // by ply
  let now: Timeline;
  let timer: number | undefined;
  let frame = 0;

  function stop(): void {
    clearInterval(timer);
    timer = undefined;
    relabel(autoplay, "Autoplay", PLAY);
  }

  function toggle(): void {
    if (timer) {
      stop();
      return;
    }
    if (now.ply === now.plies) cursor.seek(0);
    else cursor.browse(1);
    timer = setInterval(() => (now.ply < now.plies ? cursor.browse(1) : stop()), AUTOPLAY_MS);
    relabel(autoplay, "Stop autoplay", PAUSE);
  }

  const byHand = (go: () => void) => () => {
    stop();
    go();
  };
  const toFirst = byHand(() => cursor.seek(0));
  const toPrevious = byHand(() => cursor.browse(-1));
  const toNext = byHand(() => cursor.browse(1));
  const toLast = byHand(() => cursor.seek(Number.MAX_SAFE_INTEGER));
  const first = iconButton("First", toFirst, FIRST);
  const back = iconButton("Back", toPrevious, BACK);
  const autoplay = iconButton("Autoplay", toggle, PLAY);
  const forward = iconButton("Forward", toNext, FORWARD);
  const last = iconButton("Last", toLast, LAST);
  const nav = h("div", { class: "bw-nav", dir: "ltr" }, first, back, autoplay, forward, last);
  signal.addEventListener("abort", stop);

  list.onclick = (event) => {
    const ply = (event.target as HTMLElement).dataset.ply;
    if (ply) byHand(() => cursor.seek(Number(ply)))();
  };
  list.onkeydown = (event) => {
    const keys: Record<string, () => void> = {
      ArrowLeft: toPrevious,
      ArrowUp: toPrevious,
      ArrowRight: toNext,
      ArrowDown: toNext,
      Home: toFirst,
      End: toLast,
    };
    if (event.key in keys) event.preventDefault();
    keys[event.key]?.();
  };

  function drawMoves({ moves, first, ply, movers }: Timeline): void {
    // Entries that stay are left alone, so that a move costs no more late in a game than early.
    for (const [number, entry] of entries) {
      const [index, was] = [number - first - 1, number - now.first - 1];
      if (moves[index] === now.moves[was] && movers[index] === now.movers[was]) continue;
      entry.remove();
      entries.delete(number);
    }
    for (let number = first + moves.length; number > first; number--) {
      if (entries.has(number)) continue;
      const attributes = {
        role: "option",
        "aria-selected": "false",
        "data-ply": number,
        "data-number": number % 2 === 1 && `${(number + 1) / 2}.`,
        "data-side": movers[number - first - 1],
      };
      const entry = h("span", attributes, moves[number - first - 1]);
      entries.set(number, list.insertBefore(entry, entries.get(number + 1) ?? null));
    }
    entries.get(now?.ply)?.setAttribute("aria-selected", "false");
    entries.get(ply)?.setAttribute("aria-selected", "true");
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const top = entries.get(ply)?.offsetTop ?? 0;
      list.scrollTop = top - list.clientHeight / 2;
    });
  }

  return {
    el: h("div", "bw-history", list, nav),
    draw(view) {
      if (view.ply !== now?.ply || view.revision !== now.revision) drawMoves(view);
      now = view;
      for (const each of [first, back]) enable(each, view.ply > (view.earliest ?? 0));
      for (const each of [forward, last]) enable(each, view.ply < view.plies);
      enable(autoplay, view.plies > 0);
    },
  };
}
