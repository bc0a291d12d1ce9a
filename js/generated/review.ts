/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    browse: [{ plies: number; }, null];
    leave: [undefined, null];
    line: [{ ply: number; better: boolean; }, Array<import("./scene").Scene>];
    poll: [undefined, null];
    retry: [{ ply: number; }, null];
    run: [{ on: boolean; }, null];
    seek: [{ ply: number; }, null];
  };
}
