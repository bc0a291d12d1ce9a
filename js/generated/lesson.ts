/* Written by `python -m scripts.generate`. Do not edit. */
export interface LessonView {
  title: string;
  revision: number;
  index: number;
  topics: Array<[string, Array<number>]>;
  instruction: string;
  question: string;
  coming: string | null;
  solved: boolean;
  begun: boolean;
  hints: Array<string>;
  hintsLeft: number;
  feedback: Feedback | null;
  frames: Array<import("./scene").Scene>;
  scene: import("./scene").Scene;
  saving: Saving;
}

export interface Feedback {
  right: boolean;
  text: string;
}

export interface Saving {
  earlier: number | null;
  erased: boolean;
  unsaved: string;
}

export interface Wire {
  view: LessonView;
  requests: {
    act: [{ revision: number; action: "hint" | "next" | "retry"; }, null];
    contents: [undefined, Array<string>];
    go: [{ index: number; }, null];
    hand_in: [{ name: string; }, import("./requests").Download];
    play: [{ revision: number; answer: string; }, null];
    poll: [undefined, null];
    resume: [{ wanted: boolean; }, null];
  };
}
