// The playing surface: it shows scenes in order, animating each move between two of them.
import { button } from "../ui/button";
import { h, set, svg, write } from "../ui/dom";
import { buildCells, type Cells, drawCells, drawHands, type Hands } from "./cells";
import { Choice } from "./choice";
import { listen } from "./input";
import { animate } from "./motion";
import { drawOverlay } from "./overlay";
import { paint } from "./piece";
import { PASS, type Scene } from "./scene";

export interface Grid {
  el: HTMLElement;
  /** Each side's pieces in hand, for the widget to place. Pushed-off pieces travel to them. */
  hands: Hands;
  /** Shows `scene` after those before it, and calls `shown` at that moment. */
  show(scene: Scene, shown?: () => void): void;
  /** The person has acted: catch up now, and do not make the result wait for an animation. */
  hurry(): void;
}

const MAX_BACKLOG = 12;

/** `pick` gets a whole move. In a scene where no piece can move, it gets any square that is clicked. */
export function createGrid(label: string, pick?: (move: string) => void): Grid {
  const table = h("div", { role: "grid", "aria-label": label });
  const overlay = svg("svg", {
    class: "bw-overlay",
    "aria-hidden": true,
    preserveAspectRatio: "none",
  });
  const story = h("p", { class: "bw-unseen", "aria-live": "polite" });
  const pass = button("Pass", () => play(PASS));
  pass.classList.add("bw-pass");
  pass.hidden = true;
  const el = h("div", { class: "bw-grid", dir: "ltr" }, table, overlay, pass, story);
  const hand = () => h("span", { class: "bw-hand", role: "img" });
  const hands: Hands = [hand(), hand()];

  const queue: { scene: Scene; shown?: () => void }[] = [];
  let cells: Cells = new Map();
  let choice: Choice | undefined; // it holds the scene that is on the screen
  let layout = "";
  let running: Animation[] = [];
  let pointed: string | null = null;
  let dragged: string | null = null;
  let hurried = false;

  function draw(scene: Scene): void {
    const { files, ranks, shapes } = scene;
    if (layout !== `${[files, ranks, shapes]}`) {
      layout = `${[files, ranks, shapes]}`;
      cells = buildCells(table, scene);
      el.style.setProperty("--bw-aspect", `${files / ranks}`);
      for (const each of hands) each.replaceChildren();
    }
    if (scene.id !== choice?.scene.id) write(story, scene.last?.story ?? "");
    choice = new Choice(scene, choice);
    paint(el.closest<HTMLElement>(".bw") ?? el, scene);
    set(el, { "data-decided": scene.winning.length > 0, "data-chequered": scene.chequered });
    drawHands(hands, scene);
    drawPass(scene);
    select(choice.selected);
  }

  function drawPass({ legal, drawings }: Scene): void {
    const offered = PASS in legal;
    if (!offered && pass.matches(":focus")) {
      table.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    }
    const forced = offered && Object.keys(legal).length === 1;
    // Once there is room for it under the board, that stays, so that the page does not jump.
    if (offered && !forced) set(el, { "data-passes": true });
    const mark = drawings.find(({ square }) => square === PASS);
    pass.hidden = !offered;
    pass.classList.toggle("bw-primary", forced);
    pass.style.boxShadow = mark ? `0 0 0 4px var(--bw-${mark.color})` : "";
  }

  function select(square: string | null): void {
    if (!choice) return;
    choice.select(square);
    drawCells(cells, choice);
    point(pointed);
  }

  function point(square: string | null): void {
    pointed = square;
    if (choice) drawOverlay(overlay, choice.scene, square ? choice.moveAt(square) : "");
  }

  function play(move: string): void {
    if (choice?.selected) select(null);
    pick?.(move);
    hurry();
  }

  function advance(): void {
    for (let next = queue[0]; next; next = queue[0]) {
      const { scene, shown } = next;
      const before = choice?.scene;
      if (running.length && scene.id !== before?.id) break;
      queue.shift();
      draw(scene);
      shown?.();
      if (scene.id === before?.id || !before || scene.last?.from !== before.id) continue;
      const started = animate({ el, cells, hands, dragged }, before, scene.last);
      dragged = null;
      running = started;
      Promise.allSettled(started.map((animation) => animation.finished)).then(() => {
        if (running === started) running = [];
        advance();
      });
    }
    // One waiting move, such as a program's reply, is no reason to rush.
    if (queue.length > 1) for (const each of running) each.playbackRate = 1 + queue.length;
  }

  function catchUp(): void {
    for (const animation of running) animation.finish();
    running = [];
    queue.splice(0, queue.length - 1);
    advance();
  }

  function hurry(): void {
    hurried = true;
    if (queue.length) catchUp();
  }

  listen(table, {
    point: (square) => square === pointed || point(square),
    pick(square) {
      const move = choice?.moveAt(square);
      // Where pieces move, a click that makes no move only changes the selection.
      if (move || !choice?.origins.size) play(move ?? square);
      else select(square === choice.selected ? null : square);
    },
    lift: select,
    drop(square) {
      const from = choice?.selected;
      const move = `${from}${square}`;
      if (choice && move in choice.scene.legal) {
        dragged = move;
        play(move);
        return true;
      }
      if (square !== from) select(null);
      return false;
    },
    cancel() {
      const selected = choice?.selected;
      select(null);
      return !!selected;
    },
  });

  return {
    el,
    hands,
    hurry,
    show(scene, shown) {
      if (queue.at(-1)?.scene.id === scene.id) queue.pop();
      queue.push({ scene, shown });
      const moved = scene.id !== choice?.scene.id;
      if (moved && (hurried || queue.length > MAX_BACKLOG)) {
        hurried = false;
        catchUp();
      } else advance();
    },
  };
}
