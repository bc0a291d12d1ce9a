// A side's piece. Its colours come from the widget that it stands in: see `paint`.
import { SHAPES } from "../generated/shapes";
import { svg } from "../ui/dom";
import type { Looks, Side } from "./scene";

/** Gives everything in `root` the sides' colours, as --bw-side-0, --bw-fill-0 and so on. */
export function paint(root: HTMLElement, { colors, dotted }: Looks): void {
  colors.forEach(({ accent, fill, edge }, side) => {
    for (const [name, color] of Object.entries({ side: accent, fill, edge })) {
      root.style.setProperty(`--bw-${name}-${side}`, color);
    }
  });
  root.style.setProperty("--bw-dot", dotted ? "inline" : "none");
}

function parts(shape: string): SVGElement[] {
  if (!Object.hasOwn(SHAPES, shape)) return [svg("text", { y: 26 }, shape)];
  const { path, stroked, engraving } = SHAPES[shape as keyof typeof SHAPES];
  const drawn = (name: string, d: string) => svg("path", { class: name, d: `M0 0${d}` });
  if (stroked) return [drawn("bw-edge", path), drawn("bw-stroke", path)];
  return [drawn("bw-body", path), drawn("bw-engraving", engraving)];
}

export function piece(shapes: string[], side: Side): SVGSVGElement {
  const attributes = {
    class: "bw-piece",
    "data-side": side,
    viewBox: "-50 -50 100 100",
    "aria-hidden": true,
  };
  const dot = side === 1 && svg("circle", { class: "bw-dot", r: 7 });
  return svg("svg", attributes, ...parts(shapes[side] ?? ""), dot);
}
