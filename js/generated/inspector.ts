/* Written by `python -m scripts.generate`. Do not edit. */
export interface Branch {
  about: string;
  bar: [number, string];
  winning: Array<string>;
  line: Array<[string, 0 | 1]>;
  children: Array<Card>;
  withheld: number;
  pruned: Array<string>;
  brief: string;
  why: string;
  waiting: number;
}

export interface Card {
  move: string;
  turn: 0 | 1 | null;
  role: "max" | "min" | "chance" | "";
  cells: string;
  value: string;
  look: "exact" | "sampled" | "noted" | "bound" | "win" | "loss" | "draw" | "none" | "open";
  opens: boolean;
  best?: boolean;
  heat?: number;
  minor?: boolean;
  cut?: boolean;
  pruned?: number;
  visits?: number;
  figures?: Record<string, [string, number]>;
  window?: [string, string];
  counts?: Array<number | null>;
}

export interface Frame {
  tree: Excerpt | WholeTrees;
  index: number;
  total: number;
  phase: string;
  text: string;
  table: [string, Array<string>, Array<Array<string>>, boolean] | null;
  window: [string, string] | null;
  phases: Array<string>;
  jumps: Array<[string, number | null]>;
  ending: Ending | null;
}

export interface Excerpt {
  root: Card;
  branches: Record<string, Branch>;
  selected: string;
}

export interface WholeTrees {
  drawings: Array<import("./gametree").TreeDrawing>;
}

export interface Ending {
  cells: string;
  winning: Array<string>;
}

export interface InspectorView {
  key: number;
  caption: string;
  searchers: Array<string>;
  search: SearchView | null;
  busy: string;
  failure: string;
  neighbours: Array<number | null> | null;
  waiting: boolean;
}

export interface SearchView {
  shapes: Array<string>;
  colors: Array<import("./theme").Color>;
  dotted: boolean;
  chequered: boolean;
  files: number;
  ranks: number;
  sides: Array<string>;
  side: 0 | 1;
  headline: string;
  facts: string;
  note: string;
  coverage: string;
  skipped: string;
  legend: Array<"exact" | "expected" | "sampled" | "noted" | "bound" | "win" | "pruned" | "skipped">;
  figures: Array<string>;
  heatMaps: Array<[string, Array<string>, string]>;
  running: boolean;
  steps: boolean;
  visits: boolean;
  tree: Excerpt | WholeTrees;
  editable: boolean;
  edited: string;
  tables: Array<[string, Array<string>, Array<Array<string>>, boolean]>;
  comparison: PairView | null;
}

export interface PairView {
  names: [string, string];
  summary: string;
  visits: boolean;
  figures: number;
  totals: [number, number];
  byDepth: Array<[number | null, number | null]>;
  coverage: string;
  tree: Excerpt | WholeTrees;
}

export interface Wire {
  view: InspectorView;
  requests: {
    about: [{ key: number; node: number; second: boolean; step: number | null; }, string | null];
    arrange: [{ key: number; order: "best" | "worst" | "original"; }, null];
    branch: [{ key: number; path: string; paired: boolean; step: number | null; }, Record<string, Branch> | null];
    export: [{ key: number; form: "svg" | "dot" | "csv" | "txt"; paths: string; }, import("./requests").Download | null];
    poll: [undefined, null];
    run: [{ key: number; name: string; }, null];
    seek: [{ ply: number; }, null];
    set_leaf: [{ key: number; node: number; text: string; }, null];
    shift: [{ key: number; node: number; by: -1 | 1; }, number];
    step: [{ key: number; index: number; }, Frame | null];
  };
}
