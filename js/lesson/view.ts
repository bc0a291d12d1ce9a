// Written by boardwidget/widgets/lesson_view.py.
import type { Scene } from "../grid/scene";

export interface View {
  title: string;
  revision: number;
  index: number;
  /** Each heading, with the stars of its steps: none until a step is solved. */
  topics: [name: string, stars: number[]][];
  instruction: string;
  /** What a prediction asks next. */
  question: string;
  solved: boolean;
  begun: boolean;
  hints: string[];
  hintsLeft: number;
  feedback: { right: boolean; text: string } | null;
  /** The position that was answered, then each move that the feedback speaks of. */
  frames: Scene[];
  /** The position at rest. `coming` is the move whose result is being predicted. */
  scene: Scene & { coming: string | null };
}

export interface Part {
  el: HTMLElement;
  draw(view: View): void;
}
