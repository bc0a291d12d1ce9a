// The squares and the hands. They always hold the true position; motion.ts only dresses it.
import { h, set } from "../ui/dom";
import { piece } from "./piece";
import { type Drawing, type Scene, SIDES, squareAt } from "./scene";

export type Cells = Map<string, HTMLElement>;
export type Hands = [HTMLElement, HTMLElement];

export function buildCells(table: HTMLElement, size: number): Cells {
  const cells: Cells = new Map();
  const span = [...Array(size).keys()];
  const rows = span.map((row) => {
    const inRow = span.map((column) => {
      const square = squareAt(column, row, size);
      const cell = h("div", {
        role: "gridcell",
        tabindex: cells.size ? -1 : 0,
        "data-square": square,
        "data-file": row === size - 1 && square[0],
        "data-rank": column === 0 && size - row,
        "data-dark": (row + column) % 2 === size % 2 ? null : true,
        "data-lm-suppress-shortcuts": true,
      });
      cells.set(square, cell);
      return cell;
    });
    return h("div", { role: "row" }, ...inRow);
  });
  table.replaceChildren(...rows);
  return cells;
}

export function pieceIn(cell: Element | undefined): SVGSVGElement | null | undefined {
  return cell?.querySelector<SVGSVGElement>(".bw-piece:not(.bw-ghost)");
}

function describe({ to, color, label }: Drawing): string {
  return to ? `${color} arrow to ${to}` : `${color} ring ${label}`.trim();
}

export function drawCells(cells: Cells, scene: Scene): void {
  for (const [square, cell] of cells) {
    const side = scene.pieces[square];
    const standing = pieceIn(cell);
    if (standing?.dataset.side !== side?.toString()) {
      standing?.remove();
      if (side !== undefined) cell.append(piece(scene.shapes, side));
    }
    const blinking = square === scene.blinking;
    const winning = scene.winning.includes(square);
    const remarks = [
      blinking && "vanishes after this move",
      winning && "winning piece",
      ...scene.drawings.filter((each) => each.square === square).map(describe),
    ];
    set(cell, {
      "aria-label": `${square}, ${side === undefined ? "empty" : scene.sides[side]}`,
      "aria-description": remarks.filter(Boolean).join(", ") || null,
      "data-blinking": blinking,
      "data-winning": winning,
      "data-last": square === scene.last?.move,
      "data-legal": square in scene.legal,
    });
  }
}

export function drawHands(hands: Hands, scene: Scene): void {
  for (const side of SIDES) {
    const hand = hands[side];
    const count = scene.hands[side];
    set(hand, { hidden: count === null, "aria-label": `${scene.sides[side]}, ${count} in hand` });
    while (hand.childElementCount > (count ?? 0)) hand.lastElementChild?.remove();
    while (hand.childElementCount < (count ?? 0)) {
      hand.append(h("span", "", piece(scene.shapes, side)));
    }
  }
}
