/* Written by `python -m scripts.generate`. Do not edit. */
export interface DistanceView {
  label: string;
  positions: number;
  score: number;
  random: number;
  score_text: string;
  random_text: string;
}

export interface MistakeView {
  scene: import("./scene").Scene;
  words: string;
}

export interface AccuracyView {
  summary: string;
  distances: Array<DistanceView>;
  worst: Array<MistakeView>;
  opened: number | null;
}

export interface Wire {
  view: AccuracyView;
  requests: {
    open: [{ index: number | null; }, null];
    poll: [undefined, null];
  };
}
