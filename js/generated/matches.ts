/* Written by `python -m scripts.generate`. Do not edit. */
export interface Question {
  needs: "token" | "side" | "copy";
  text: string;
  sides: Array<string>;
}

export interface MatchesView {
  items: Array<Item>;
  first: number;
  found: number;
  total: number;
  games: Array<string>;
  opponents: Array<string>;
  filters: Filters;
  record: Array<LevelRecord>;
  canPractise: boolean;
  autosave: boolean;
  shown: Shown | null;
  deleted: string;
  note: string;
  waiting: boolean;
}

export interface Item {
  key: string;
  played: number;
  room: string;
  game: string;
  title: string;
  side: string | null;
  plies: number;
  status: string;
  result: "won" | "lost" | "drawn" | "unfinished" | "finished";
  practice: boolean;
}

export interface Filters {
  game: string;
  opponent: string;
  result: string;
}

export interface LevelRecord {
  game: string;
  level: string;
  won: number;
  drawn: number;
  lost: number;
}

export interface Shown {
  key: string;
  how: "replay" | "review" | "resume" | "copy" | "puzzles";
  title: string;
  resumable: boolean;
}

export interface Wire {
  view: MatchesView;
  requests: {
    autosave: [{ on: boolean; }, null];
    delete: [{ key: string; }, null];
    export: [{ key: string; }, import("./requests").Download];
    filter: [{ game: string; opponent: string; result: string; }, null];
    hide: [undefined, null];
    open: [{ key: string; how: "replay" | "review" | "resume" | "copy"; token: string; side: string; }, Question | null];
    poll: [undefined, null];
    practise: [undefined, null];
    turn: [{ pages: number; }, null];
    undelete: [undefined, null];
  };
}
