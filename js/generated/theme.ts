/* Written by `python -m scripts.generate`. Do not edit. */
export interface Color {
  fill: string;
  edge: string;
  accent: string;
}
