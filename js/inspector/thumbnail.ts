// A position in a few pixels.
import type { Shape } from "../grid/scene";
import { svg } from "../ui/dom";
import type { Search } from "./view";

/** Each is drawn from the centre of a square of 10 units. */
const SHAPES: Record<Shape, string> = {
  cross: "m-2.5-2.5 5 5m0-5-5 5",
  ring: "m-2.6 0a2.6 2.6 0 1 0 0-.01",
  disc: "m-3.8 0a3.8 3.8 0 1 0 0-.01",
  diamond: "m0-4.4 4.4 4.4-4.4 4.4-4.4-4.4z",
};

export const squareName = (index: number, size: number): string =>
  String.fromCharCode(97 + Math.floor(index / size)) + ((index % size) + 1);

export function thumbnail(cells: string, last: string, { size, shapes }: Search): SVGSVGElement {
  const edge = 10 * size;
  const paths = new Map<string, string>();
  let [rules, landed] = ["", ""];
  for (let at = 10; at < edge; at += 10) rules += `M${at} 0v${edge}M0 ${at}h${edge}`;
  [...cells].forEach((cell, index) => {
    const centre = `M${10 * Math.floor(index / size) + 5} ${edge - 10 * (index % size) - 5}`;
    if (squareName(index, size) === last) landed = `${centre}m-5-5h10v10h-10z`;
    if (cell === ".") return;
    paths.set(cell, (paths.get(cell) ?? "") + centre + SHAPES[shapes[sideOf(cell)]]);
  });
  return svg(
    "svg",
    { class: "bwi-thumb", viewBox: `0 0 ${edge} ${edge}`, "aria-hidden": true },
    svg("path", { class: "bwi-landed", d: landed }),
    svg("path", { class: "bwi-rules", d: rules }),
    ...[...paths].map(([cell, d]) => {
      const side = sideOf(cell);
      return svg("path", {
        d,
        "data-side": side,
        "data-shape": shapes[side],
        "data-old": cell > "1",
      });
    }),
  );
}

export const sideOf = (cell: string): 0 | 1 => ("0a".includes(cell) ? 0 : 1);
