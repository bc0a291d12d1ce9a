// What the kernel says about a room. It is written by boardwidget/widgets/room.py.
import type { Scene } from "../grid/scene";

export interface Lobby {
  game: string;
  /** Whether BOARDWIDGET_SERVER names a relay. */
  relay: boolean;
  /** Whether the board has a game that a room would replace. */
  replaces: boolean;
  /** Why this kernel cannot play online, if it cannot. */
  impossible: string;
}

export interface Seat {
  side: string;
  name: string | null;
  program: string | null;
  you: boolean;
  away: boolean;
  onTurn: boolean;
}

export interface Room {
  id: string;
  /** Empty for the kernels of one machine. */
  server: string;
  shapes: Scene["shapes"];
  seats: [Seat, Seat];
  watching: boolean;
  connected: boolean;
  over: boolean;
  canFree: boolean;
  offer: { what: "undo" | "rematch"; side: string; mine: boolean } | null;
}

export interface View {
  lobby?: Lobby;
  room?: Room;
}

export interface Part<Shown> {
  el: HTMLElement;
  draw(shown: Shown): void;
}
