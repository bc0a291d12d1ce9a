/* Written by `python -m scripts.generate`. Do not edit. */
export interface Looks {
  shapes: Array<string>;
  colors: Array<import("./theme").Color>;
  dotted: boolean;
  chequered: boolean;
}
