// The board, with a value on every square that can be played, and the gauge beside it.
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import { type Drawing, PASS, SIDES, squaresOf } from "../grid/scene";
import { h, set, titled, write } from "../ui/dom";
import type { Part, View } from "./wire";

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
  let now: View;
  let pointed: string | null = null;

  /** Where pieces move, a piece has its best move's value. Once it is chosen, its targets do. */
  function drawValues(): void {
    const selected = grid.el.querySelector<HTMLElement>("[aria-selected]")?.dataset.square;
    const entries = Object.entries(now.values?.moves ?? {}).reverse();
    const values = new Map(
      entries.map(([move, value]) => {
        const [from, to] = squaresOf(move);
        return [!selected || !to ? from : from === selected ? to : undefined, value];
      }),
    );
    for (const cell of grid.el.querySelectorAll<HTMLElement>("[data-square]")) {
      const value = values.get(cell.dataset.square);
      const label = cell.querySelector(".bw-analysis-value");
      set(cell, { title: value?.words });
      if (value) {
        const shown = label ?? cell.appendChild(h("span", "bw-analysis-value"));
        set(shown, { "data-tone": value.tone, "data-best": value.best, "aria-hidden": true });
        write(shown, value.text);
      } else label?.remove();
    }
    const pass = grid.el.querySelector(".bw-pass");
    if (pass) set(pass, { title: now.values?.moves[PASS]?.words });
  }
  new MutationObserver(drawValues).observe(grid.el, {
    subtree: true,
    attributeFilter: ["aria-selected"],
  });

  function drawScene(): void {
    const best = now.values?.lines[0]?.moves[0];
    const drawings = best && squaresOf(best).length === 2 ? [drawing(best, "green")] : [];
    if (pointed && pointed in now.scene.legal) drawings.push(drawing(pointed, "blue"));
    const { scene } = now;
    grid.show({ ...scene, drawings }, () => scene.id === now.scene.id && drawValues());
  }

  function drawGauge({ chance, values, live, scene, status }: View): void {
    // It holds still while the first values of a new position are on their way.
    if (chance !== null || !live) gauge.style.setProperty("--bw-chance", `${chance ?? 0.5}`);
    set(gauge, { "aria-label": values?.verdict ?? status, "data-off": !live });
    el.style.setProperty("--bw-files", `${Math.max(scene.files, scene.ranks)}`);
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
