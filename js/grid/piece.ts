import { svg } from "../ui/dom";
import type { Shape, Side } from "./scene";

const circle = (r: number) => `M0 ${-r}a${r} ${r} 0 1 0 .01 0z`;
const diamond = (r: number, c: number) =>
  `M${-c} ${c - r}q${c} ${-c} ${2 * c} 0L${r - c} ${-c}q${c} ${c} 0 ${2 * c}` +
  `L${c} ${r - c}q${-c} ${c} ${-2 * c} 0L${c - r} ${c}q${-c} ${-c} 0 ${-2 * c}z`;

/** The outline of each shape, then any engraving on it. */
const PATHS: Record<Shape, string[]> = {
  cross: ["M-23-23 23 23M23-23-23 23"],
  ring: [circle(26)],
  disc: [circle(35), circle(22)],
  diamond: [diamond(47, 9), diamond(28, 5)],
};

export function piece(shapes: [Shape, Shape], side: Side): SVGSVGElement {
  const shape = shapes[side];
  const attributes = {
    class: `bw-piece bw-${shape}`,
    "data-side": side,
    viewBox: "-50 -50 100 100",
    "aria-hidden": true,
  };
  return svg("svg", attributes, ...PATHS[shape].map((d) => svg("path", { d })));
}
