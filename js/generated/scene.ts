/* Written by `python -m scripts.generate`. Do not edit. */
export interface Scene {
  shapes: Array<string>;
  colors: Array<import("./theme").Color>;
  dotted: boolean;
  chequered: boolean;
  id: string;
  files: number;
  ranks: number;
  gravity: boolean;
  sides: [string, string];
  pieces: Record<string, 0 | 1>;
  ages: Record<string, number>;
  hands: [number | null, number | null];
  counted: boolean;
  turn: 0 | 1;
  blinking: string | null;
  winning: Array<string>;
  legal: Record<string, Array<["placed" | "dropped" | "moved" | "pushed" | "blocked" | "flipped" | "captured" | "returned" | "vanished" | "cleared" | "passed", 0 | 1, string, string | null]>>;
  drawings: Array<Mark>;
  last: Move | null;
}

export interface Mark {
  square: string;
  to: string | null;
  color: string;
  label: string;
}

export interface Move {
  from: string;
  move: string;
  events: Array<["placed" | "dropped" | "moved" | "pushed" | "blocked" | "flipped" | "captured" | "returned" | "vanished" | "cleared" | "passed", 0 | 1, string, string | null]>;
  story: string;
}
