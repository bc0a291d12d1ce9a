/* Written by `python -m scripts.generate`. Do not edit. */
export interface Question {
  text: string;
  sides: Array<string>;
}

export interface RoomView {
  lobby: LobbyView | null;
  room: Inside | null;
  waiting: boolean;
}

export interface LobbyView {
  game: string;
  relay: "none" | "set" | "fixed";
  replaces: boolean;
  unfinished: boolean;
  left: string;
  impossible: string;
}

export interface Inside {
  id: string;
  invitation: string;
  link: Link | null;
  place: string;
  looks: import("./looks").Looks;
  seats: [SeatView, SeatView];
  watching: boolean;
  connected: boolean;
  lost: boolean;
  over: boolean;
  canFree: boolean;
  offer: OfferView | null;
}

export interface Link {
  url: string;
  qr: string;
  advice: string;
}

export interface SeatView {
  side: string;
  name: string | null;
  program: string | null;
  you: boolean;
  away: boolean;
  onTurn: boolean;
}

export interface OfferView {
  what: string;
  side: string;
  mine: boolean;
}

export interface Wire {
  view: RoomView;
  requests: {
    answer: [{ accept: boolean; }, null];
    enter: [{ how: "host" | "continue" | "join" | "watch"; id: string; name: string; server: string; token: string; side: string; }, Question | null];
    free: [undefined, null];
    leave: [undefined, null];
    poll: [undefined, null];
    rematch: [undefined, null];
  };
}
