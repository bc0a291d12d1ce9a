// Dragging a piece, by mouse or by touch.
import { pieceIn } from "./cells";

export interface DragHandlers {
  /** The piece on `square` is picked up. */
  lift(square: string): void;
  point(square: string | null): void;
  /** It is let go, perhaps off the board. Returns whether that makes a move. */
  drop(square: string | null): boolean;
}

const THRESHOLD_PX = 5;
const HOLD_MS = 1000; // a dropped piece waits this long on its target for the move to be confirmed

function within({ left, right, top, bottom }: DOMRect, { clientX, clientY }: PointerEvent) {
  return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
}

/** Follows the pointer from `down`, a press on `cell`, until it is released. */
export function drag(cell: HTMLElement, down: PointerEvent, handlers: DragHandlers): void {
  const moving = pieceIn(cell);
  const cells = [...(cell.closest("[role=grid]")?.querySelectorAll("[data-square]") ?? [])];
  const under = (event: PointerEvent) =>
    cells.find((each) => within(each.getBoundingClientRect(), event));
  const nameOf = (each?: Element) => each?.getAttribute("data-square") ?? null;
  let lifted = false;
  if (!moving) return;

  cell.setPointerCapture(down.pointerId);
  cell.onpointermove = (event) => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!lifted && Math.hypot(x, y) < THRESHOLD_PX) return;
    if (!lifted) handlers.lift(cell.dataset.square ?? "");
    lifted = true;
    moving.style.cssText = `translate:${x}px ${y}px;z-index:4`;
    handlers.point(nameOf(under(event)));
  };
  cell.onpointerup = cell.onpointercancel = (event) => {
    cell.onpointermove = cell.onpointerup = cell.onpointercancel = null;
    moving.style.cssText = "";
    const target = event.type === "pointerup" ? under(event) : undefined;
    if (!lifted || !handlers.drop(nameOf(target)) || !target) return;
    const [from, to] = [cell.getBoundingClientRect(), target.getBoundingClientRect()];
    const landed = { translate: `${to.x - from.x}px ${to.y - from.y}px`, zIndex: 4 };
    moving.animate([landed, landed], HOLD_MS);
  };
}
