// A line that was not played, acted out on the board.
import type { Scene } from "../grid/scene";
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BACK } from "../ui/icons";

const PACE_MS = 1000;

export interface Line {
  el: HTMLElement;
  /** Plays `scenes` from the one at `from`. The first is the position before the line. */
  open(title: string, scenes: Scene[], from: number): void;
  close(): void;
}

export function createLine(show: (scene: Scene) => void, leave: () => void): Line {
  const heading = h("p", "bw-verdict");
  const steps = h("div", { class: "bw-row", dir: "ltr" });
  const back = button("Back to the game", leave, BACK);
  const el = h("div", { class: "bw-comment bw-line", hidden: true }, heading, steps, back);
  let timer: number | undefined;

  function go(scenes: Scene[], at: number, onward: boolean): void {
    clearTimeout(timer);
    show(scenes[at] as Scene);
    [...steps.children].forEach((step, index) => {
      set(step, { "aria-pressed": `${index + 1 === at}` });
    });
    if (onward && at + 1 < scenes.length) timer = setTimeout(go, PACE_MS, scenes, at + 1, true);
  }

  return {
    el,
    open(title, scenes, from) {
      write(heading, title);
      steps.replaceChildren(
        ...scenes.slice(1).map((scene, index) => {
          const step = button(scene.last?.move ?? "", () => go(scenes, index + 1, false));
          set(step, { "data-side": scenes[index]?.turn });
          return step;
        }),
      );
      el.hidden = false;
      back.focus({ preventScroll: true });
      go(scenes, from, true);
    },
    close() {
      clearTimeout(timer);
      el.hidden = true;
    },
  };
}
