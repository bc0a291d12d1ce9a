// What a square means, given the legal moves and the piece that is selected. It knows no rules.
import { type Scene, squaresOf } from "./scene";

export class Choice {
  /** The squares whose pieces can move. */
  readonly origins = new Set<string>();
  selected: string | null = null;

  constructor(
    readonly scene: Scene,
    earlier?: Choice,
  ) {
    for (const move of Object.keys(scene.legal)) {
      const [from, to] = squaresOf(move);
      if (from && to) this.origins.add(from);
    }
    if (earlier?.scene.id === scene.id) this.select(earlier.selected);
  }

  select(square: string | null): void {
    this.selected = square && this.origins.has(square) ? square : null;
  }

  /** The move that a click on `square` would make. */
  moveAt(square: string): string | undefined {
    const { legal, gravity } = this.scene;
    if (this.selected && this.selected + square in legal) return this.selected + square;
    // A piece that can both move and be played on is selected first, and played by a second click.
    if (this.origins.has(square) && square !== this.selected) return;
    if (square in legal) return square;
    const inColumn = gravity ? Object.keys(legal).filter((move) => inFile(move, square)) : [];
    return inColumn.length === 1 ? inColumn[0] : undefined;
  }

  /** The squares to point out. Where any empty square will do, that is none. */
  targets(squares: string[]): string[] {
    const { legal, pieces, gravity } = this.scene;
    if (this.selected) return squares.filter((square) => this.selected + square in legal);
    const obvious = gravity || squares.every((square) => square in legal || square in pieces);
    return obvious ? [] : squares.filter((square) => square in legal);
  }
}

const inFile = (move: string, square: string) =>
  move[0] === square[0] && squaresOf(move).length === 1;
