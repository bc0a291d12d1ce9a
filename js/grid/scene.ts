// What the kernel says about a position.
import type { Mark, Move, Scene } from "../generated/scene";

export type { Mark as Drawing, Move, Scene };
export type Side = Scene["turn"];
export type Shape = "cross" | "ring" | "disc" | "diamond";
export type GameEvent = Move["events"][number];
export type Kind = GameEvent[0];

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
