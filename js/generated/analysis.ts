/* Written by `python -m scripts.generate`. Do not edit. */
export interface KeptAnalysis {
  name: string;
  changed: number;
  summary: string;
}

export interface AnalysisView {
  status: string;
  scene: import("./scene").Scene;
  cursor: Cursor;
  values: Values | null;
  chance: number | null;
  live: boolean;
  waiting: boolean;
  error: string;
  moved_on: string;
  off: string;
}

export interface Cursor {
  id: number;
  name: string;
  comment: string;
  back: boolean;
  forward: boolean;
  level: number;
  undelete: boolean;
  start: number;
  start_comment: string;
  listed: Array<ListedMove>;
  earlier: number | null;
  later: number | null;
}

export interface ListedMove {
  id: number;
  label: string;
  side: 0 | 1;
  level: number;
  opens: boolean;
  comment: string;
}

export interface Values {
  moves: Record<string, Value>;
  lines: Array<BestLine>;
  proved: boolean;
  verdict: string;
  effort: string;
  more: boolean;
}

export interface Value {
  text: string;
  words: string;
  tone: "win" | "loss" | "draw" | "good" | "poor";
  best: boolean;
}

export interface BestLine {
  moves: Array<string>;
  labels: Array<string>;
}

export interface Wire {
  view: AnalysisView;
  requests: {
    comment: [{ node: number; text: string; }, null];
    copy: [undefined, string];
    deepen: [undefined, null];
    download: [undefined, import("./requests").Download];
    edit: [{ node: number; action: "promote" | "main" | "delete" | "undelete"; }, null];
    follow: [undefined, null];
    inspect: [{ open: boolean; }, null];
    kept: [undefined, Array<KeptAnalysis>];
    live: [{ on: boolean; }, null];
    play: [{ node: number; moves: Array<string>; }, null];
    poll: [undefined, null];
    read: [{ text: string; }, null];
    resume: [{ name: string; }, null];
    seek: [{ node: number; }, null];
    walk: [{ to: "first" | "back" | "forward" | "last" | "up" | "down"; }, null];
  };
}
