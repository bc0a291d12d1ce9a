// What the kernel says about a board. It is written by boardwidget/widgets/board_view.py.
import type { Scene, Side } from "../grid/scene";

export interface Seat {
  kind: "person" | "program" | "remote";
  name: string | null;
}

export interface Timeline {
  revision: number;
  ply: number;
  plies: number;
  /** The side that made the first move. */
  opener: Side;
  /** The moves around the cursor, of which the first has the index `first`. */
  moves: string[];
  first: number;
}

export interface View extends Timeline {
  title: string;
  summary: string[];
  levels: string[];
  scene: Scene;
  seats: [Seat, Seat];
  status: string;
  note: string;
  error: { text: string; details: string } | null;
  over: boolean;
  thinking: boolean;
  paused: boolean;
  previews: boolean;
  /** The actions that are allowed just now. */
  can: string[];
}

/** A piece of the board's page that redraws itself. */
export interface Part<V = View> {
  el: HTMLElement;
  draw(view: V): void;
}
