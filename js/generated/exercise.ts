/* Written by `python -m scripts.generate`. Do not edit. */
export interface ExerciseView {
  title: string;
  details: string;
  instruction: string;
  prunes: boolean;
  signed: boolean;
  drawing: import("./gametree").TreeDrawing;
  typed: Array<string>;
  checked: Checked | null;
  stars: number;
  begun: boolean;
  cleared: boolean;
  unsaved: string;
}

export interface Checked {
  verdict: "right" | "wrong" | "unfinished";
  text: string;
  node: number | null;
}

export interface Wire {
  view: ExerciseView;
  requests: {
    check: [undefined, null];
    clear: [undefined, null];
    contents: [undefined, Array<string>];
    cut: [{ node: number; cut: boolean; }, null];
    hand_in: [{ name: string; }, import("./requests").Download];
    poll: [undefined, null];
    undo: [undefined, null];
    write: [{ node: number; text: string; }, null];
  };
}
