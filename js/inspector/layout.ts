// Where each item of the tree goes. x is an item's centre, and y its top.
import { type HierarchyPointNode, hierarchy, tree } from "d3-hierarchy";
import { clamp } from "./camera";
import type { Item } from "./outline";

export type Placed = HierarchyPointNode<Item>;

const GAP = 6;
const NEAR = 120;
export const BETWEEN_ROWS = 30;

export const widthOf = (item: Item): number =>
  ({ node: 72, pruned: 112, folded: 52, waiting: 52 })[item.kind];

export function layout(top: Item, height: number): Placed {
  const root = tree<Item>()
    .nodeSize([1, height + BETWEEN_ROWS])
    .separation(
      (a, b) => (widthOf(a.data) + widthOf(b.data)) / 2 + (a.parent === b.parent ? GAP : 3 * GAP),
    )(hierarchy(top));
  straighten(root);
  lean(root);
  return root;
}

/** Brings the root near its best move. It is alone in its row, so it overlaps nothing. */
function lean(root: Placed): void {
  const best = root.children?.find(({ data }) => data.onLine);
  if (best) shiftBelow(root, clamp(best.x, -NEAR, NEAR) - best.x);
}

/** Centres rows that have one parent under the root, so that a line does not drift aside. */
function straighten(node: Placed): void {
  const row = node.children ?? [];
  const reach = ((row.at(-1)?.x ?? 0) - (row[0]?.x ?? 0)) / 2;
  shiftBelow(node, -clamp(node.x, -reach, reach));
  const [only, other] = row.filter((child) => child.children);
  if (only && !other) straighten(only);
}

function shiftBelow(node: Placed, dx: number): void {
  for (const each of node.descendants().slice(1)) each.x += dx;
}
