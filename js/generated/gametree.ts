/* Written by `python -m scripts.generate`. Do not edit. */
export interface TreeDrawing {
  width: number;
  height: number;
  rows: Array<[string, Record<string, string>, string]>;
  nodes: Array<DrawnNode>;
}

export interface DrawnNode {
  depth: number;
  leaf: boolean;
  value: string;
  status: "searched" | "open" | "waiting" | "pruned";
  current: boolean;
  label: string;
  edge: Array<[string, Record<string, string>, string]>;
  body: Array<[string, Record<string, string>, string]>;
}
