/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    export: [{ index: number; }, Record<string, unknown>];
    open: [{ index: number; how: string; }, null];
    poll: [undefined, null];
    turn: [{ pages: number; }, null];
  };
}
