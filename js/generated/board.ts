/* Written by `python -m scripts.generate`. Do not edit. */
export interface BoardView {
  revision: number;
  ply: number;
  plies: number;
  movers: Array<number>;
  moves: Array<string>;
  first: number;
  title: string;
  summary: Array<string>;
  levels: Array<Array<string>>;
  scene: import("./scene").Scene;
  seats: Array<SeatView>;
  status: string;
  note: string;
  error: Failure | null;
  over: boolean;
  replay: boolean;
  thinking: boolean;
  waiting: boolean;
  paused: boolean;
  previews: boolean;
  can: Array<"play" | "hint" | "undo" | "resign" | "restart" | "attach" | "pause" | "setup" | "inspect" | "review" | "analyse" | "online">;
  resigner: string;
  ownStart: boolean;
  suggestion: Suggestion | null;
}

export interface SeatView {
  kind: "person" | "program" | "remote";
  name: string | null;
  level: string | null;
}

export interface Failure {
  text: string;
  details: string;
}

export interface Suggestion {
  side: string;
  level: string;
  won: boolean;
}

export interface Wire {
  view: BoardView;
  requests: {
    act: [{ action: "undo" | "hint" | "pause" | "resume" | "step"; }, null];
    attach: [{ side: string; player: string; }, null];
    browse: [{ plies: number; }, null];
    copy: [undefined, string];
    download: [undefined, import("./requests").Download];
    panel: [{ name: "inspect" | "review" | "analyse" | "online" | "setup"; open: boolean; }, null];
    paste: [{ text: string; }, string];
    play: [{ revision: number; move: string; }, null];
    poll: [undefined, null];
    previews: [{ on: boolean; }, null];
    resign: [{ side: string; }, null];
    restart: [{ usual: boolean; }, null];
    seek: [{ ply: number; }, null];
  };
}

export interface Timeline {
  revision: number;
  ply: number;
  plies: number;
  movers: Array<number>;
  moves: Array<string>;
  first: number;
}
