// What the kernel says about a position. It is written by boardwidget/widgets/scene.py.

export type Side = 0 | 1;
export type Shape = "cross" | "ring" | "disc" | "diamond";
export type Kind = "placed" | "pushed" | "blocked" | "returned" | "vanished" | "cleared";
export type GameEvent = [kind: Kind, side: Side, square: string, to: string | null];

export interface Drawing {
  square: string;
  to: string | null;
  color: string;
  label: string;
}

export interface Move {
  /** The id of the scene that it was played in. */
  from: string;
  move: string;
  events: GameEvent[];
  story: string;
}

export interface Scene {
  id: string;
  size: number;
  sides: [string, string];
  shapes: [Shape, Shape];
  pieces: Record<string, Side>;
  hands: [number | null, number | null];
  turn: Side;
  blinking: string | null;
  winning: string[];
  /** The squares that invite a move, each with the events to preview. */
  legal: Record<string, GameEvent[]>;
  drawings: Drawing[];
  last: Move | null;
}

export const SIDES: Side[] = [0, 1];

export function squareAt(column: number, row: number, size: number): string {
  return String.fromCharCode(97 + column) + (size - row);
}

/** The column and row on the screen, from the top left. */
export function placeOf(square: string, size: number): [number, number] {
  return [square.charCodeAt(0) - 97, size - Number(square.slice(1))];
}

/** How many columns and rows it is from one square to another. */
export function offset(from: string, to: string): [number, number] {
  const [fromColumn, fromRow] = placeOf(from, 0);
  const [toColumn, toRow] = placeOf(to, 0);
  return [toColumn - fromColumn, toRow - fromRow];
}
