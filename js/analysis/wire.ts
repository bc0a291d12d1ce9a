import type { AnalysisView, Wire } from "../generated/analysis";
import type { Link } from "../ui/connection";

export type { AnalysisView };
export type Kernel = Link<Wire>;

export interface Part {
  el: HTMLElement;
  draw(view: AnalysisView): void;
}
