import type { View } from "../generated/lesson";

export type { View };

export interface Part {
  el: HTMLElement;
  draw(view: View): void;
}
