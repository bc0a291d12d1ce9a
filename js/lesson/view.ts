import type { LessonView } from "../generated/lesson";

export type { LessonView };

export interface Part {
  el: HTMLElement;
  draw(view: LessonView): void;
}
