// Plays a move's events over cells that already hold its result.
import { h, titled } from "../ui/dom";
import { type Cells, type Hands, pieceIn } from "./cells";
import { piece } from "./piece";
import { type Move, offset, placeOf, type Scene, type Side, squaresOf } from "./scene";

const LAND_MS = 170;
const IMPACT_MS = 120;
const SLIDE_MS = 280;
const RETURN_MS = 620;
const FADE_MS = 450;
const FLIP_MS = 150; // each half of the turn
const RIPPLE_MS = 55; // between one flip and the next in its line
const FALL_MS = 125; // past the first square
const MESSAGE_MS = 1300;

const shift = ([columns, rows]: [number, number], share = 1) =>
  `translate(${columns * share * 100}%, ${rows * share * 100}%)`;

export interface Stage {
  el: HTMLElement;
  cells: Cells;
  hands: Hands;
  /** The move whose piece the person has already dragged to its place. */
  dragged: string | null;
}

export function animate(stage: Stage, before: Scene, move: Move): Animation[] {
  const { cells, hands } = stage;
  const played = squaresOf(move.move).at(-1);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const running: Animation[] = [];
  const slots = hands.map((hand, side) => (before.hands[side] === null ? [] : [...hand.children]));

  function run(target: Element | null | undefined, frames: Keyframe[], ms: number, delay = 0) {
    const animation = target?.animate(frames, { duration: ms, delay, fill: "backwards" });
    if (animation) running.push(animation);
    return animation;
  }

  function briefly(target: Element, frames: Keyframe[], ms: number, delay = 0) {
    run(target, frames, ms, delay)?.finished.then(() => target.remove());
  }

  /** Animates a piece that is no longer on the board. */
  function animateRemoved(side: Side, square: string, frames: Keyframe[], ms: number, delay = 0) {
    const ghost = piece(before.shapes, side);
    ghost.classList.add("bw-ghost");
    cells.get(square)?.append(ghost);
    briefly(ghost, [{ opacity: 1, ...frames[0] }, ...frames.slice(1)], ms, delay);
  }

  function sendHome(side: Side, square: string) {
    const slot = slots[side]?.pop();
    const from = cells.get(square)?.getBoundingClientRect();
    const to = slot?.getBoundingClientRect();
    const away = offset(played ?? square, square);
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
    animateRemoved(side, square, [{ easing: "ease-out" }, off, home], RETURN_MS, IMPACT_MS);
    run(slot, [{ opacity: 0 }, { opacity: 0 }], IMPACT_MS + RETURN_MS);
  }

  for (const [kind, side, square, to] of move.events) {
    const standing = pieceIn(cells.get(square));
    if (kind === "cleared") {
      const hold = [{}, { offset: still ? 1 : 0.7, opacity: 1 }, { opacity: 0 }];
      for (const [each, owner] of Object.entries({ ...before.pieces, [square]: side })) {
        animateRemoved(owner, each, hold, MESSAGE_MS);
      }
    } else if (kind === "passed") {
      const words = `${titled(before.sides[side])} passes`;
      const message = h("p", { class: "bw-message", "aria-hidden": true }, words);
      stage.el.append(message);
      briefly(message, [{}, { offset: still ? 1 : 0.7, opacity: 1 }, { opacity: 0 }], MESSAGE_MS);
    } else if (still) {
      // Only a tie and a pass need time on the screen to be understood.
    } else if (kind === "dropped") {
      const rows = placeOf(square, before.ranks)[1] + 0.5;
      const top = { transform: shift([0, -rows]), easing: "cubic-bezier(.4,0,.9,.6)" };
      const bounce = [{ offset: 0.76, transform: "none" }, { transform: shift([0, -0.1]) }, {}];
      run(standing, [top, ...bounce], LAND_MS + FALL_MS * Math.sqrt(rows));
    } else if (kind === "moved" && to) {
      const origin = { transform: shift(offset(to, square)), zIndex: 3, easing: "ease-out" };
      if (stage.dragged !== square + to)
        run(pieceIn(cells.get(to)), [origin, { zIndex: 3 }], LAND_MS);
    } else if (kind === "flipped") {
      const steps = Math.max(...offset(played ?? square, square).map(Math.abs));
      const delay = IMPACT_MS + RIPPLE_MS * steps;
      const edgeOn = { opacity: 1, transform: "scale(0,1.1)" };
      animateRemoved(side, square, [{ easing: "ease-in" }, edgeOn], FLIP_MS, delay);
      run(standing, [{ ...edgeOn, easing: "ease-out" }, {}], FLIP_MS, delay + FLIP_MS);
    } else if (kind === "captured") {
      animateRemoved(side, square, [{}, { opacity: 0, transform: "scale(.4)" }], SLIDE_MS);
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
      animateRemoved(
        side,
        square,
        [{ opacity: 0.7 }, { opacity: 0, transform: "scale(.6)" }],
        FADE_MS,
      );
    }
  }
  return running;
}
