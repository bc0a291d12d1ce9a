/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    answer: [{ accept: boolean; }, null];
    enter: [{ how: string; id: string; name: string; server: string; token: string; side: string; }, Record<string, unknown>];
    free: [undefined, null];
    leave: [undefined, null];
    poll: [undefined, null];
    rematch: [undefined, null];
  };
}
