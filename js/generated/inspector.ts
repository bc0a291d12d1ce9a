/* Written by `python -m scripts.generate`. Do not edit. */
export interface Wire {
  view: Record<string, unknown>;
  requests: {
    branch: [{ key: number; path: string; paired: boolean; step: number | null; }, Record<string, unknown> | null];
    export: [{ key: number; form: string; paths: string; }, Record<string, unknown> | null];
    poll: [undefined, null];
    run: [{ key: number; name: string; }, null];
    seek: [{ ply: number; }, null];
    step: [{ key: number; index: number; }, Record<string, unknown> | null];
  };
}
