// The squares and the hands. They always hold the true position; motion.ts only dresses it.
import { h, set } from "../ui/dom";
import type { Choice } from "./choice";
import { piece } from "./piece";
import { type Drawing, type Scene, SIDES, squareAt, squaresOf } from "./scene";

export type Cells = Map<string, HTMLElement>;
export type Hands = [HTMLElement, HTMLElement];

export function buildCells(table: HTMLElement, { files, ranks }: Scene): Cells {
  const cells: Cells = new Map();
  const rows = Array.from({ length: ranks }, (_, row) => {
    const inRow = Array.from({ length: files }, (_, column) => {
      const square = squareAt(column, row, ranks);
      const cell = h("div", {
        role: "gridcell",
        tabindex: cells.size ? -1 : 0,
        "data-square": square,
        "data-file": row === ranks - 1 && square[0],
        "data-rank": column === 0 && ranks - row,
        "data-dark": (row + column) % 2 === ranks % 2 ? null : true,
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

export function drawCells(cells: Cells, choice: Choice): void {
  const { scene, selected, origins } = choice;
  const targets = choice.targets([...cells.keys()]);
  const last = squaresOf(scene.last?.move);
  for (const [square, cell] of cells) {
    const side = scene.pieces[square];
    const standing = pieceIn(cell);
    if (standing?.dataset.side !== side?.toString()) {
      standing?.remove();
      if (side !== undefined) cell.append(piece(scene.shapes, side));
    }
    const age = scene.ages[square];
    cell.querySelector(".bw-age")?.remove();
    if (age) cell.append(h("span", "bw-age", `${age}`));
    const blinking = square === scene.blinking;
    const winning = scene.winning.includes(square);
    const movable = origins.has(square);
    const target = targets.includes(square);
    const remarks = [
      blinking ? "vanishes after this move" : age && `mark ${age}`,
      winning && "winning piece",
      movable && "can move",
      target && (selected ? `${selected} can move here` : "legal move"),
      ...scene.drawings.filter((each) => each.square === square).map(describe),
    ];
    set(cell, {
      "aria-label": `${square}, ${side === undefined ? "empty" : scene.sides[side]}`,
      "aria-description": remarks.filter(Boolean).join(", ") || null,
      "aria-selected": square === selected,
      "data-blinking": blinking,
      "data-winning": winning,
      "data-last": last.includes(square),
      "data-legal": !!choice.moveAt(square),
      "data-movable": movable,
      "data-target": target && (side === undefined ? "empty" : "piece"),
    });
  }
}

/** A side's pieces in hand. In a game that counts pieces, one of them and the count. */
export function drawHands(hands: Hands, scene: Scene): void {
  for (const side of SIDES) {
    const hand = hands[side];
    const inHand = scene.hands[side];
    const onBoard = Object.values(scene.pieces).filter((each) => each === side).length;
    const counts = [];
    if (inHand !== null) counts.push([inHand, "in hand"]);
    if (scene.counted) counts.push([onBoard, "on the board"]);
    const words = counts.map((each) => each.join(" ")).join(", ");
    set(hand, {
      hidden: !counts.length,
      "data-count": counts.length > 1 ? words : counts[0]?.[0],
      "aria-label": `${scene.sides[side]}, ${words}`,
    });
    const drawn = inHand ?? (scene.counted ? 1 : 0);
    while (hand.childElementCount > drawn) hand.lastElementChild?.remove();
    while (hand.childElementCount < drawn) hand.append(h("span", "", piece(scene.shapes, side)));
  }
}
