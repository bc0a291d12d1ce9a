/* Written by `python -m scripts.generate`. Do not edit. */
export interface GameCard {
  name: string;
  title: string;
  picture: string;
  example: boolean;
  levels: number;
  hasPuzzles: boolean;
}

export interface AppView {
  screen: "menu" | "friend" | "page";
  games: Array<GameCard>;
  game: string;
  level: number;
  name: string;
  invited: string;
  title: string;
  canContinue: boolean;
  hasServer: boolean;
  note: string;
}

export interface Wire {
  view: AppView;
  requests: {
    choose: [{ game: string; level: number; name: string; }, null];
    go: [{ to: "menu" | "friend" | "page"; }, null];
    join: [{ id: string; }, null];
    poll: [undefined, null];
    start: [{ mode: "computer" | "pass" | "friend" | "learn" | "puzzles" | "games"; }, null];
  };
}

export interface Page {
  mode: "computer" | "pass" | "friend" | "learn" | "puzzles" | "games";
  game: string;
  level: number;
  state: Record<string, unknown>;
}
