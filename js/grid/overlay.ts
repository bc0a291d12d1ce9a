// What is drawn over the squares: a teacher's marks, and the preview of a move.
import { svg } from "../ui/dom";
import { piece } from "./piece";
import { type Drawing, type GameEvent, offset, placeOf, type Scene } from "./scene";

/** A group at the centre of `square`, turned to face `heading`. A square is 100 units wide. */
function at(scene: Scene, square: string, name: string, [x, y] = [1, 0]): SVGGElement {
  const [column, row] = placeOf(square, scene.size);
  const angle = (Math.atan2(y, x) * 180) / Math.PI;
  const transform = `translate(${column * 100 + 50} ${row * 100 + 50}) rotate(${angle})`;
  return svg("g", { class: name, transform });
}

function arrow(length: number): SVGPathElement {
  return svg("path", { d: `M10-5H${length - 26}V-16L${length} 0 ${length - 26} 16V5H10z` });
}

function drawing(scene: Scene, { square, to, color, label }: Drawing): SVGGElement {
  const heading = to ? offset(square, to) : undefined;
  const group = at(scene, square, "bw-drawing", heading);
  group.style.color = `var(--bw-${color})`;
  if (heading) group.append(arrow(Math.hypot(...heading) * 100 - 8));
  else group.append(svg("circle", { r: 44 }), svg("text", { y: 12 }, label));
  return group;
}

function effect(scene: Scene, move: string, [kind, side, square]: GameEvent): SVGGElement {
  const moves = kind === "pushed" || kind === "blocked" || kind === "returned";
  const heading = moves ? offset(move, square) : undefined;
  const reach = Math.hypot(...(heading ?? [1, 0])) * 100;
  const group = at(scene, square, `bw-preview bw-${kind}`, heading);
  if (kind === "placed") {
    const ghost = piece(scene.shapes, side);
    for (const name of ["x", "y"]) ghost.setAttribute(name, "-50");
    for (const name of ["width", "height"]) ghost.setAttribute(name, "100");
    group.append(ghost);
  }
  if (kind === "pushed") group.append(arrow(reach - 8));
  if (kind === "blocked")
    group.append(svg("path", { d: `M10-5H${reach / 2 - 5}V-20h10V20h-10V5H10z` }));
  if (kind === "returned") group.append(arrow(reach * 0.56));
  if (kind === "returned" || kind === "vanished") group.append(svg("circle", { r: 43 }));
  return group;
}

export function drawOverlay(overlay: SVGSVGElement, scene: Scene, pointed: string | null): void {
  const preview = pointed ? scene.legal[pointed]?.map((e) => effect(scene, pointed, e)) : null;
  overlay.setAttribute("viewBox", `0 0 ${scene.size * 100} ${scene.size * 100}`);
  overlay.replaceChildren(...scene.drawings.map((d) => drawing(scene, d)), ...(preview ?? []));
}
