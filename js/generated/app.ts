/* Written by `python -m scripts.generate`. Do not edit. */
export interface GameCard {
  name: "oustwit" | "tictactoe";
  title: string;
  picture: string;
}

export interface AppView {
  games: Array<GameCard>;
  game: "oustwit" | "tictactoe";
  levels: number;
  level: number;
  name: string;
  invited: string;
  mode: "computer" | "pass" | "friend" | "learn" | "puzzles" | "games" | null;
  atMenu: boolean;
  note: string;
}

export interface Wire {
  view: AppView;
  requests: {
    continue: [undefined, null];
    decline: [undefined, null];
    join: [{ id: string; name: string; }, null];
    menu: [undefined, null];
    poll: [undefined, null];
    start: [{ mode: "computer" | "pass" | "friend" | "learn" | "puzzles" | "games"; game: "oustwit" | "tictactoe"; level: number; name: string; }, null];
  };
}
