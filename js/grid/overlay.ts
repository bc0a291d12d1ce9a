// What is drawn over the squares: a teacher's marks, and the preview of a move.
import { set, svg } from "../ui/dom";
import { piece } from "./piece";
import {
  type Drawing,
  type GameEvent,
  offset,
  PASS,
  placeOf,
  type Scene,
  type Side,
  squaresOf,
} from "./scene";

/** A group at the centre of `square`, turned to face `heading`. A square is 100 units wide. */
function at(scene: Scene, square: string, name: string, [x, y] = [1, 0]): SVGGElement {
  const [column, row] = placeOf(square, scene.ranks);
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

/** A piece at the centre of a square, `width` units wide. */
function ghost(scene: Scene, side: Side, width: number): SVGSVGElement {
  const drawn = piece(scene.shapes, side);
  set(drawn, { x: -width / 2, y: -width / 2, width, height: width });
  return drawn;
}

function effect(scene: Scene, played: string, [kind, side, square, to]: GameEvent): SVGGElement {
  if (kind === "placed" || kind === "dropped" || kind === "moved") {
    const landing = at(scene, to ?? square, "bw-preview bw-placed");
    landing.append(ghost(scene, side, 100));
    return landing;
  }
  const pushed = kind === "pushed" || kind === "blocked" || kind === "returned";
  const heading = !pushed ? undefined : to ? offset(square, to) : offset(played, square);
  const reach = Math.hypot(...(heading ?? [1, 0])) * 100;
  const group = at(scene, square, `bw-preview bw-${kind}`, heading);
  if (kind === "flipped") group.append(ghost(scene, side ? 0 : 1, 50));
  if (kind === "pushed") group.append(arrow(reach - 8));
  if (kind === "blocked")
    group.append(svg("path", { d: `M10-5H${reach / 2 - 5}V-20h10V20h-10V5H10z` }));
  if (kind === "returned") group.append(arrow(reach * 0.56));
  if (["returned", "vanished", "captured"].includes(kind)) group.append(svg("circle", { r: 43 }));
  return group;
}

/** `move` is the one that the person is pointing at. */
export function drawOverlay(overlay: SVGSVGElement, scene: Scene, move = ""): void {
  const played = squaresOf(move).at(-1) ?? "";
  const marks = scene.drawings.filter(({ square }) => square !== PASS);
  const column = { class: "bw-column", x: placeOf(played, 0)[0] * 100, width: 100, height: "100%" };
  set(overlay, { viewBox: `0 0 ${scene.files * 100} ${scene.ranks * 100}` });
  overlay.replaceChildren(
    ...(played && scene.gravity ? [svg("rect", column)] : []),
    ...marks.map((each) => drawing(scene, each)),
    ...(scene.legal[move] ?? []).map((each) => effect(scene, played, each)),
  );
}
