// The board. It plays an answer out move by move, and then takes a wrong one back.
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import { type Scene, SIDES, squaresOf } from "../grid/scene";
import { h, set, titled } from "../ui/dom";
import type { LessonView, Part } from "./view";

const BETWEEN_MS = 750;
const LINGER_MS = 2300;

export interface Stage extends Part {
  replay(): void;
}

export function createStage(pick: (square: string) => void): Stage {
  let now: LessonView | undefined;
  let timer: number | undefined;
  let run = 0; // tells a playback that a newer one has replaced it

  // A click on a position that is only being shown is no answer: it skips to the real one.
  const grid = createGrid("Board", (square) => (el.dataset.playing ? rest() : pick(square)));
  const badges = SIDES.map(() => h("span", "bw-lesson-side"));
  const legend = h("span", "bw-muted", "Mark 1 is the oldest");
  const bar = (side: 0 | 1) =>
    h("div", "bw-lesson-bar", badges[side], grid.hands[side], side === 0 && legend);
  const el = h("div", "bw-lesson-stage", bar(1), grid.el, bar(0));

  const cellOf = (square: string) => grid.el.querySelector(`[data-square="${square}"]`) as Element;

  function show(scene: Scene, shown?: () => void, coming?: string): void {
    grid.show(scene, () => {
      for (const side of SIDES) {
        const badge = badges[side] as HTMLElement;
        badge.replaceChildren(piece(scene.shapes, side), titled(scene.sides[side]));
        set(badge, { "data-turn": side === scene.turn && !scene.winning.length });
      }
      for (const each of grid.el.querySelectorAll(".bw-coming")) each.remove();
      set(legend, { hidden: !Object.keys(scene.ages).length });
      if (coming) {
        const ghost = piece(scene.shapes, scene.turn);
        ghost.classList.add("bw-ghost", "bw-coming");
        cellOf(coming).append(ghost);
      }
      shown?.();
    });
  }

  function begin(playing: false | "right" | "wrong"): number {
    clearTimeout(timer);
    set(el, { "data-playing": playing });
    return ++run;
  }

  function rest(): void {
    begin(false);
    if (now) show(now.scene, undefined, squaresOf(now.coming ?? "").at(-1));
  }

  function playOut(pause: number): void {
    if (!now || now.frames.length < 2) return void rest();
    const { frames, feedback } = now;
    const mine = begin(feedback?.right ? "right" : "wrong");
    const frame = (ply: number) =>
      show(frames[ply] as Scene, () => {
        if (mine !== run) return;
        if (ply + 1 < frames.length) timer = setTimeout(frame, ply ? BETWEEN_MS : pause, ply + 1);
        else timer = setTimeout(rest, feedback?.right ? 0 : LINGER_MS);
      });
    frame(0);
  }

  return {
    el,
    replay: () => playOut(BETWEEN_MS / 2),
    draw(view) {
      const before = now;
      now = view;
      if (!before) rest();
      else if (view.revision !== before.revision) playOut(0);
    },
  };
}
