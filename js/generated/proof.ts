/* Written by `python -m scripts.generate`. Do not edit. */
export interface ProofView {
  revision: number;
  claim: string;
  status: string;
  scenes: Array<import("./scene").Scene>;
  defences: Record<string, Defence>;
  moves: Array<string>;
  movers: Array<number>;
  ply: number;
  earliest: number;
}

export interface Defence {
  text: string;
  words: string;
  tone: string;
  best: boolean;
}

export interface Wire {
  view: ProofView;
  requests: {
    browse: [{ plies: number; }, null];
    defend: [{ revision: number; move: string; }, null];
    poll: [undefined, null];
    seek: [{ ply: number; }, null];
  };
}
