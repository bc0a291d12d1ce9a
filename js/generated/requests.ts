/* Written by `python -m scripts.generate`. Do not edit. */
export interface Download {
  name: string;
  text: string;
}
