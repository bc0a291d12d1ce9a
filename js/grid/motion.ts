// Plays a move's events over cells that already hold its result.
import { type Cells, type Hands, pieceIn } from "./cells";
import { piece } from "./piece";
import { type Move, offset, type Scene, type Side } from "./scene";

const LAND_MS = 170;
const IMPACT_MS = 120;
const SLIDE_MS = 280;
const RETURN_MS = 620;
const FADE_MS = 450;
const TIE_MS = 1300;

const shift = ([columns, rows]: [number, number], share = 1) =>
  `translate(${columns * share * 100}%, ${rows * share * 100}%)`;

export function animate(cells: Cells, hands: Hands, before: Scene, move: Move): Animation[] {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const running: Animation[] = [];
  const slots = hands.map((hand) => [...hand.children]);

  function run(target: Element | null | undefined, frames: Keyframe[], ms: number, delay = 0) {
    const animation = target?.animate(frames, { duration: ms, delay, fill: "backwards" });
    if (animation) running.push(animation);
    return animation;
  }

  /** Animates a piece that is no longer on the board. */
  function haunt(side: Side, square: string, frames: Keyframe[], ms: number, delay = 0) {
    const ghost = piece(before.shapes, side);
    ghost.classList.add("bw-ghost");
    cells.get(square)?.append(ghost);
    run(ghost, [{ opacity: 1, ...frames[0] }, ...frames.slice(1)], ms, delay)?.finished.then(() =>
      ghost.remove(),
    );
  }

  function sendHome(side: Side, square: string) {
    const slot = slots[side]?.pop();
    const from = cells.get(square)?.getBoundingClientRect();
    const to = slot?.getBoundingClientRect();
    const away = offset(move.move, square);
    const home =
      from && to?.width
        ? {
            opacity: 1,
            transform:
              `translate(${to.x - from.x + (to.width - from.width) / 2}px, ` +
              `${to.y - from.y + (to.height - from.height) / 2}px) scale(${to.width / from.width})`,
          }
        : { opacity: 0, transform: shift(away, 0.6) };
    const off = { offset: 0.35, opacity: 1, transform: shift(away, 0.55), easing: "ease-in-out" };
    haunt(side, square, [{ easing: "ease-out" }, off, home], RETURN_MS, IMPACT_MS);
    run(slot, [{ opacity: 0 }, { opacity: 0 }], IMPACT_MS + RETURN_MS);
  }

  for (const [kind, side, square, to] of move.events) {
    const standing = pieceIn(cells.get(square));
    if (kind === "cleared") {
      const hold = [{}, { offset: still ? 1 : 0.7, opacity: 1 }, { opacity: 0 }];
      for (const [each, owner] of Object.entries({ ...before.pieces, [square]: side })) {
        haunt(owner, each, hold, TIE_MS);
      }
    } else if (still) {
      // Only the tie needs time on the screen to be understood.
    } else if (kind === "placed") {
      const above = { transform: "scale(1.4)", opacity: 0.3, easing: "ease-in" };
      run(standing, [above, { offset: 0.7, transform: "scale(.94)", opacity: 1 }, {}], LAND_MS);
    } else if (kind === "pushed" && to) {
      const origin = { transform: shift(offset(to, square)), easing: "cubic-bezier(.2,.6,.3,1)" };
      run(pieceIn(cells.get(to)), [origin, {}], SLIDE_MS, IMPACT_MS);
    } else if (kind === "blocked" && to) {
      const bump = { offset: 0.35, transform: shift(offset(square, to), 0.2), easing: "ease-out" };
      run(standing, [{}, bump, {}], SLIDE_MS, IMPACT_MS);
    } else if (kind === "returned") {
      sendHome(side, square);
    } else if (kind === "vanished") {
      haunt(side, square, [{ opacity: 0.7 }, { opacity: 0, transform: "scale(.6)" }], FADE_MS);
    }
  }
  return running;
}
