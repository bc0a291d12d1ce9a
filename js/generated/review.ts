/* Written by `python -m scripts.generate`. Do not edit. */
export interface ReviewView {
  scene: import("./scene").Scene;
  ply: number;
  plies: number;
  moves: Array<string>;
  movers: Array<0 | 1>;
  grades: Array<"good" | "inaccuracy" | "mistake" | "blunder" | null>;
  labels: Array<"good" | "inaccuracy" | "mistake" | "blunder" | "forced" | "too late" | "in a lost position" | null>;
  chances: Array<number | null>;
  proved: Array<"win" | "draw" | "loss" | null>;
  measure: string;
  names: Array<string | null>;
  result: string;
  exact: boolean;
  turningPly: number | null;
  noTurningPoint: string;
  coaching: Array<SideReport>;
  comment: MoveComment | null;
  retry: string;
  puzzles: boolean;
  waiting: boolean;
  error: string;
}

export interface SideReport {
  accuracy: number | null;
  lessons: Array<TakeawayView>;
}

export interface TakeawayView {
  title: string;
  text: string;
  ply: number;
}

export interface MoveComment {
  best: string;
  why: string;
  advice: string;
  tags: Array<"missed-win" | "allowed-loss" | "only-move" | "found-win" | "theory" | "lost" | "too-late">;
  before: number;
  after: number;
  refuted: boolean;
}

export interface Wire {
  view: ReviewView;
  requests: {
    browse: [{ plies: number; }, null];
    download: [undefined, import("./requests").Download];
    leave: [undefined, null];
    line: [{ ply: number; better: boolean; }, Array<import("./scene").Scene>];
    open: [{ activity: "retry" | "analyse" | "puzzles"; }, null];
    poll: [undefined, null];
    run: [{ on: boolean; }, null];
    seek: [{ ply: number; }, null];
  };
}
