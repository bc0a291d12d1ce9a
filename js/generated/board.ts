/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    act: [{ action: string; }, null];
    attach: [{ side: string; player: string; }, null];
    browse: [{ plies: number; }, null];
    download: [undefined, Record<string, unknown>];
    panel: [{ name: string; open: boolean; }, null];
    play: [{ revision: number; move: string; }, null];
    poll: [undefined, null];
    previews: [{ on: boolean; }, null];
    seek: [{ ply: number; }, null];
  };
}
