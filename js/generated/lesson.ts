/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    act: [{ revision: number; action: string; }, null];
    go: [{ index: number; }, null];
    play: [{ revision: number; answer: string; }, null];
    poll: [undefined, null];
  };
}
