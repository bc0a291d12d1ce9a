// A position in a few pixels. A square is 100 units wide, as the pieces' shapes expect.
import { SHAPES } from "../generated/shapes";
import { type Side, squaresOf } from "../grid/scene";
import { svg } from "../ui/dom";
import type { SearchView } from "./view";

export const squareName = (index: number, ranks: number): string =>
  String.fromCharCode(97 + Math.floor(index / ranks)) + ((index % ranks) + 1);

export const sideOf = (cell: string): Side => ("0a".includes(cell) ? 0 : 1);

export function thumbnail(cells: string, last: string, search: SearchView): SVGSVGElement {
  const { files, ranks } = search;
  const [wide, tall, touched] = [100 * files, 100 * ranks, squaresOf(last)];
  const centres = new Map<string, [number, number][]>();
  let [rules, landed] = ["", ""];
  for (let at = 100; at < wide; at += 100) rules += `M${at} 0v${tall}`;
  for (let at = 100; at < tall; at += 100) rules += `M0 ${at}h${wide}`;
  [...cells].forEach((cell, index) => {
    const [x, y] = [100 * Math.floor(index / ranks) + 50, tall - 100 * (index % ranks) - 50];
    if (touched.includes(squareName(index, ranks))) landed += `M${x} ${y}m-50-50h100v100h-100z`;
    if (cell !== ".") centres.set(cell, [...(centres.get(cell) ?? []), [x, y]]);
  });
  return svg(
    "svg",
    { class: "bwi-thumb", viewBox: `0 0 ${wide} ${tall}`, "aria-hidden": true },
    svg("rect", { width: wide, height: tall, rx: 20 }),
    svg("path", { class: "bwi-landed", d: landed }),
    svg("path", { class: "bwi-rules", d: rules }),
    ...[...centres].map(([cell, at]) => pieces(cell, at, search)),
  );
}

/** All the pieces that look alike, as one element: a tree shows thousands. */
function pieces(cell: string, centres: [number, number][], { shapes }: SearchView): SVGElement {
  const side = sideOf(cell);
  const shape = shapes[side] ?? "";
  const attributes = { "data-side": side, "data-old": cell > "1" };
  if (!Object.hasOwn(SHAPES, shape)) {
    const glyphs = centres.map(([x, y]) => svg("tspan", { x, y: y + 30 }, shape));
    return svg("text", attributes, ...glyphs);
  }
  const { path, stroked } = SHAPES[shape as keyof typeof SHAPES];
  const d = centres.map(([x, y]) => `M${x} ${y}${path}`).join("");
  return svg("path", { ...attributes, d, "data-stroked": stroked });
}
