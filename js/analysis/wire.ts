import type { View, Wire } from "../generated/analysis";
import type { Link } from "../ui/connection";

export type { View };
export type Kernel = Link<Wire>;

export interface Part {
  el: HTMLElement;
  draw(view: View): void;
}
