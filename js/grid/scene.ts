// What the kernel says about a position.
import type { Mark, Move, Scene } from "../generated/scene";

export type { Mark as Drawing, Move, Scene };
export type Side = Scene["turn"];
export type Looks = Pick<Scene, "shapes" | "colors" | "dotted">;
export type Shape = string;
export type GameEvent = Move["events"][number];
export type Kind = GameEvent[0];

export const SIDES: Side[] = [0, 1];
export const PASS = "pass";

/** The squares that a move names: none for a pass, one, or where from and where to. */
export function squaresOf(move: string | undefined): string[] {
  return move?.match(/[a-z]\d+/g) ?? [];
}

export function squareAt(column: number, row: number, ranks: number): string {
  return String.fromCharCode(97 + column) + (ranks - row);
}

/** The column and row on the screen, from the top left. */
export function placeOf(square: string, ranks: number): [number, number] {
  return [square.charCodeAt(0) - 97, ranks - Number(square.slice(1))];
}

/** How many columns and rows it is from one square to another. */
export function offset(from: string, to: string): [number, number] {
  const [fromColumn, fromRow] = placeOf(from, 0);
  const [toColumn, toRow] = placeOf(to, 0);
  return [toColumn - fromColumn, toRow - fromRow];
}
