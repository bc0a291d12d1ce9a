/* Written by `python -m scripts.generate`. Do not edit. */
export interface SetupView {
  scene: import("./scene").Scene;
  marksVanish: boolean;
  fault: string;
  code: string;
  replaces: boolean;
}

export interface Wire {
  view: SetupView;
  requests: {
    clear: [undefined, null];
    poll: [undefined, null];
    put: [{ square: string; side: string | null; }, null];
    start: [undefined, null];
    turn: [{ side: string; }, null];
  };
}
