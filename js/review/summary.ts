// The head of the review: the result, the progress, the turning point, and each side's slips.
import { piece } from "../grid/piece";
import { SIDES, type Side } from "../grid/scene";
import { button, enable } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { GLYPHS, type Grade, moveName, type Part, type ReviewView, sideName } from "./view";

const SLIPS: [Grade, string][] = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

export function createHeader(seek: (ply: number) => void, run: (on: boolean) => void): Part {
  let now: ReviewView;
  const result = h("b");
  const words = h("span", "bw-muted");
  const bar = h("progress", { "aria-label": "Moves graded" });
  const toggle = button("", () => run(!now.waiting));
  const turning = button("", () => seek(now.turningPly ?? 0));
  const none = h("p", "bw-muted");
  const progress = h("span", "bw-row", words, bar, toggle);
  const title = h("p", "", h("span", "bw-title", "Review"), h("br"), result);
  return {
    el: h("div", "bw-row bw-review-head", title, progress, turning, none),
    draw(view) {
      now = view;
      const graded = view.grades.filter(Boolean).length;
      write(result, view.result);
      write(words, view.waiting && !graded ? "Starting the engine…" : `${graded} of ${view.plies}`);
      write(toggle, view.waiting ? "Stop" : "Resume");
      set(bar, { max: view.plies || 1, value: graded });
      set(progress, { hidden: graded === view.plies });
      write(none, view.noTurningPoint);
      set(none, { hidden: !view.noTurningPoint });
      set(turning, { hidden: !view.turningPly });
      if (view.turningPly) write(turning, `Turning point: ${moveName(view, view.turningPly)}`);
    },
  };
}

export function createTally(seek: (ply: number) => void): Part {
  let now: ReviewView;
  const plies = (side: Side, grade: Grade) =>
    now.grades.flatMap((each, at) => (each === grade && now.movers[at] === side ? [at + 1] : []));

  const rows = SIDES.map((side) => {
    const name = h("b", "bw-tally-name");
    const counts = SLIPS.map(([grade, plural]) => {
      const words = h("span");
      const el = button("", () => {
        const found = plies(side, grade);
        seek(found.find((ply) => ply > now.ply) ?? found[0] ?? 0);
      });
      el.replaceChildren(
        h("i", { "data-grade": grade, "aria-hidden": true }, GLYPHS[grade]),
        words,
      );
      return { el, words, grade, plural };
    });
    const buttons = h("div", "bw-row", ...counts.map(({ el }) => el));
    const lessons = h("div", "bw-takeaways");
    const el = h("div", { class: "bw-card", role: "group" }, name, buttons, lessons);
    return { side, name, counts, lessons, el };
  });

  return {
    el: h("div", "bw-tally", ...rows.map(({ el }) => el)),
    draw(view) {
      now = view;
      for (const { side, name, counts, lessons, el } of rows) {
        const player = view.names[side];
        const label = sideName(view, side) + (player ? ` · ${player}` : "");
        const { accuracy, lessons: takeaways = [] } = view.coaching[side] ?? {};
        const mark = accuracy == null ? "" : `Accuracy ${Math.round(accuracy)}%`;
        name.replaceChildren(
          piece(view.scene.shapes, side),
          h("bdi", "", label),
          h("span", "", mark),
        );
        if (!lessons.children.length) {
          for (const { title, text, ply } of takeaways) {
            const go = button(title, () => seek(ply));
            lessons.append(h("p", "", go, h("span", "bw-muted", text)));
          }
        }
        set(el, { "aria-label": label });
        for (const { el, words, grade, plural } of counts) {
          const count = plies(side, grade).length;
          write(words, `${count} ${count === 1 ? grade : plural}`);
          set(el, { hidden: view.exact && grade !== "blunder" });
          enable(el, count > 0);
        }
      }
    },
  };
}
