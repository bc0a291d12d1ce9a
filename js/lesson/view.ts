// Written by boardwidget/widgets/lesson_view.py.
import type { Scene } from "../grid/scene";

export interface Frame extends Scene {
  /** Where marks vanish, the order in which each side's will. */
  ages: Record<string, number>;
  /** The move whose result is being predicted. */
  coming?: string | null;
}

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
  frames: Frame[];
  /** The position at rest. */
  scene: Frame;
}

export interface Part {
  el: HTMLElement;
  draw(view: View): void;
}
