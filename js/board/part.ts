import type { BoardView, Wire } from "../generated/board";
import type { Link } from "../ui/connection";

export type BoardLink = Link<Wire>;

/** A piece of the board's page that redraws itself. */
export interface Part<Shown = BoardView> {
  el: HTMLElement;
  draw(view: Shown): void;
}
