// The board, with a value on every square that can be played, and the gauge beside it.
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import { type Drawing, PASS, SIDES, squaresOf } from "../grid/scene";
import { showValues } from "../grid/values";
import { h, set, titled } from "../ui/dom";
import type { AnalysisView, Part } from "./wire";

export interface Board extends Part {
  /** Marks a move that the person is pointing at elsewhere. */
  point(move: string | null): void;
  hurry(): void;
}

function drawing(move: string, color: string): Drawing {
  const [square = PASS, to = null] = squaresOf(move);
  return { square, to, color, label: "" };
}

export function createBoard(play: (move: string) => void): Board {
  const grid = createGrid("Analysed position", play);
  const gauge = h("div", { class: "bw-analysis-gauge", role: "img" }, h("span"));
  const names = SIDES.map(() => h("span", "bw-analysis-name"));
  const seats = SIDES.map((side) => h("div", "bw-analysis-seat", names[side], grid.hands[side]));
  let now: AnalysisView;
  let pointed: string | null = null;

  const drawValues = showValues(grid.el, () => now.values?.moves ?? {});

  function drawScene(): void {
    const best = now.values?.lines[0]?.moves[0];
    const drawings = best && squaresOf(best).length === 2 ? [drawing(best, "green")] : [];
    if (pointed && pointed in now.scene.legal) drawings.push(drawing(pointed, "blue"));
    const { scene } = now;
    grid.show({ ...scene, drawings }, () => scene.id === now.scene.id && drawValues());
  }

  function drawGauge({ chance, values, live, status }: AnalysisView): void {
    // It holds still while the first values of a new position are on their way.
    if (chance !== null || !live) gauge.style.setProperty("--bw-chance", `${chance ?? 0.5}`);
    set(gauge, { "aria-label": values?.verdict ?? status, "data-off": !live });
  }

  const el = h("div", { class: "bw-analysis-board", dir: "ltr" }, gauge, grid.el, ...seats);
  return {
    el,
    hurry: grid.hurry,
    point(move) {
      pointed = move;
      drawScene();
    },
    draw(view) {
      const { sides, shapes, turn, legal } = view.scene;
      for (const side of SIDES) {
        if (`${[sides, shapes]}` !== `${[now?.scene.sides, now?.scene.shapes]}`) {
          names[side]?.replaceChildren(piece(shapes, side), titled(sides[side]));
        }
        const moving = turn === side && Object.keys(legal).length > 0;
        set(seats[side] as HTMLElement, { "data-side": side, "data-turn": moving });
      }
      now = view;
      drawScene();
      drawGauge(view);
    },
  };
}
