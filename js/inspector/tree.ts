// The tree: cards on a surface that pans and zooms, worked by pointer or keyboard.
import { iconButton } from "../ui/button";
import { h, named, set, svg } from "../ui/dom";
import { PLUS } from "../ui/icons";
import { type Box, Camera } from "./camera";
import { face, spoken } from "./card";
import { BETWEEN_ROWS, layout, type Placed, widthOf } from "./layout";
import type { Outline } from "./outline";
import type { SearchView } from "./view";

const MINUS = "M5 12h14";
const FIT = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
const KEYS =
  "Search tree. Arrows move, Enter opens and closes, Shift with arrows pans, + and − zoom, 0 fits.";
const READABLE = 0.8;

export interface Tree {
  el: HTMLElement;
  /** `anchor` is the item to hold still, with the selection kept in sight; null starts afresh. */
  draw(outline: Outline, search: SearchView, anchor: string | null): void;
}

export function createTree(signal: AbortSignal): Tree {
  const edges = svg("svg", { class: "bwi-edges", "aria-hidden": true });
  const world = h("div", "bwi-world");
  const bands = h("div", { class: "bwi-bands", "aria-hidden": true });
  const port = h("div", { class: "bwi-port", role: "tree", tabindex: 0, "aria-label": KEYS });
  port.append(edges, bands, world); // the rows' labels lie over the edges and under the cards
  const camera = new Camera(port, (x, y, scale) => {
    world.style.transform = edges.style.transform = `translate(${x}px,${y}px) scale(${scale})`;
    bands.style.transform = `translateY(${y}px) scale(${scale})`;
    bands.style.width = `${100 / scale}%`;
  });
  const tools = h(
    "div",
    "bwi-zoom",
    iconButton("Zoom in", () => camera.zoom(1.25), PLUS),
    iconButton("Zoom out", () => camera.zoom(0.8), MINUS),
    iconButton("Fit the tree", () => fit(0.15), FIT),
  );
  const prefix = `bwi${Math.random().toString(36).slice(2)}-`;
  const drawn = new Map<string, { el: HTMLElement; edge: SVGElement; face: string }>();
  let placed = new Map<string, Placed>();
  let outline: Outline;
  let height = 0;
  let serial = 0;

  function boxOf(nodes: Placed[]): Box {
    const half = (node: Placed) => widthOf(node.data) / 2;
    return {
      left: Math.min(...nodes.map((node) => node.x - half(node))),
      right: Math.max(...nodes.map((node) => node.x + half(node))),
      top: Math.min(...nodes.map((node) => node.y)) - 10,
      bottom: Math.max(...nodes.map((node) => node.y)) + height + 4,
    };
  }

  function fit(smallest: number, glide = true): void {
    const all = [...placed.values()];
    const selected = placed.get(outline?.selected);
    if (!selected) return;
    camera.fit(boxOf(all), smallest);
    const line = all.filter(({ data }) => data.onLine);
    const start = line.filter(({ depth }) => depth < 3);
    camera.reveal(selected.depth ? around(selected) : [line, start].map(boxOf), glide);
  }

  /** What to keep in sight with a node, the most needed last. */
  function around(node: Placed): Box[] {
    const family = [node, ...(node.children ?? node.parent?.children ?? [])];
    return [node.ancestors(), family, [node]].map(boxOf);
  }

  function place(node: Placed, search: SearchView): void {
    const { data: item, parent, x, y } = node;
    const branch = outline.branch(item.path);
    const parts = drawn.get(item.id) ?? {
      el: h("div", { class: "bwi-item", role: "treeitem", id: prefix + serial++ }),
      edge: svg("path"),
      face: "",
    };
    const { el, edge } = parts;
    const looks = JSON.stringify([item.card, item.count, item.open, branch?.brief, search.side]);
    if (parts.face !== looks) {
      el.replaceChildren(...named(face(item, branch, search), spoken(item, branch, search)));
    }
    drawn.set(item.id, { ...parts, face: looks });
    const isNode = item.kind === "node";
    const skipped = isNode && !!item.card.counts?.includes(0);
    const onPath = isNode && `${outline.path} `.startsWith(`${item.path} `);
    set(el, {
      "data-path": item.id,
      "data-kind": item.kind,
      "data-look": isNode && item.card.look,
      "data-line": item.onLine,
      "data-skipped": skipped,
      "aria-level": node.depth + 1,
      "aria-posinset": (parent?.children?.indexOf(node) ?? 0) + 1,
      "aria-setsize": parent?.children?.length ?? 1,
      "aria-expanded": isNode && item.card.opens && `${item.open}`,
      "aria-selected": `${item.id === outline.selected}`,
    });
    const width = widthOf(item);
    el.style.cssText = `width:${width}px;height:${height}px;translate:${x - width / 2}px ${y}px`;
    const [from, bend] = [y - BETWEEN_ROWS, y - BETWEEN_ROWS / 2];
    set(edge, {
      d: parent && `M${parent.x} ${from}C${parent.x} ${bend + 6} ${x} ${bend - 6} ${x} ${y}`,
      "data-line": item.onLine,
      "data-best": isNode && item.card.best,
      "data-on-path": onPath,
      "data-dashed": skipped || item.kind === "pruned" || item.kind === "waiting",
    });
    if (!el.parentNode) {
      world.append(el);
      edges.append(edge);
    }
  }

  function label(root: Placed, search: SearchView): void {
    // A row can hold both sides' turns, where a side may move twice running.
    const labels: Set<string>[] = [];
    root.each(({ depth, data: { kind, card } }) => {
      labels[depth] ??= new Set();
      if (kind !== "node" || card.turn === null) return;
      labels[depth].add(`${search.sides[card.turn]} to move${card.role && ` · ${card.role}`}`);
    });
    const rows = labels.map(([only, other]) => {
      const row = h("div", {}, !!only && !other && h("span", "", only));
      row.style.height = `${height + BETWEEN_ROWS}px`;
      return row;
    });
    bands.replaceChildren(...rows);
  }

  function draw(next: Outline, search: SearchView, anchor: string | null): void {
    outline = next;
    const top = outline.items();
    // A deeper search of the same position moves the cards that are there.
    const afresh = anchor === null && placed.get("")?.data.card.cells !== top.card.cells;
    const visited =
      top.card.visits !== undefined || (!!top.card.counts && !!search.comparison?.visits);
    const figures = (top.card.counts && search.comparison?.figures) || search.figures.length;
    const lines = +visited + figures + +!!top.card.counts;
    height = (search.files ? 94 : 46) + 12.5 * lines;
    const [root, before] = [layout(top, height), placed.get(anchor ?? "")];
    placed = new Map(root.descendants().map((node) => [node.data.id, node]));
    for (const [id, { el, edge }] of drawn) {
      if (placed.has(id) && !afresh) continue;
      drawn.delete(id);
      el.remove();
      edge.remove();
    }
    root.eachBefore((node) => place(node, search));
    label(root, search);
    set(port, { "aria-activedescendant": drawn.get(outline.selected)?.el.id });

    const [held, selected] = [placed.get(anchor ?? ""), placed.get(outline.selected)];
    if (held && before) camera.hold(held.x - before.x);
    if (anchor === null) fit(READABLE, false);
    else if (selected) camera.reveal(around(selected), true);
  }

  port.onclick = ({ target }) => {
    const id = (target as Element).closest<HTMLElement>(".bwi-item")?.dataset.path;
    const item = placed.get(id ?? "#")?.data;
    if (!item || camera.dragged) return;
    const knob = (target as Element).closest(".bwi-knob");
    if (knob || item.kind === "folded" || id === outline.selected) outline.toggle(item);
    else outline.select(item.id, true);
  };

  port.onkeydown = (event) => {
    const node = placed.get(outline.selected) ?? placed.get("");
    if (!node || event.ctrlKey || event.metaKey || event.altKey) return;
    const go = (to?: Placed | null) => to && outline.select(to.data.id);
    const row = [...placed.values()].filter((other) => other.depth === node.depth);
    const best = node.children?.find(({ data }) => data.kind === "node" && data.card.best);
    const moves: Record<string, () => unknown> = {
      ArrowUp: () => go(node.parent),
      ArrowDown: () => (node.children ? go(best ?? node.children[0]) : outline.toggle(node.data)),
      ArrowLeft: () => go(row[row.indexOf(node) - 1]),
      ArrowRight: () => go(row[row.indexOf(node) + 1]),
      Home: () => go(placed.get("")),
      Enter: () => outline.toggle(node.data),
      " ": () => outline.toggle(node.data),
    };
    const pans: Record<string, () => unknown> = {
      ArrowUp: () => camera.pan(0, 80),
      ArrowDown: () => camera.pan(0, -80),
      ArrowLeft: () => camera.pan(80, 0),
      ArrowRight: () => camera.pan(-80, 0),
    };
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    const act = (event.shiftKey ? pans : moves)[event.key];
    if (factor) camera.zoom(factor);
    else if (event.key === "0") fit(0.15);
    else if (act) act();
    else return;
    event.preventDefault();
  };

  // A widget is drawn before it has a size.
  const sizes = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = port;
    const before = camera.size;
    camera.size = { width, height };
    if (width !== before.width) fit(READABLE, false);
  });
  sizes.observe(port);
  signal.addEventListener("abort", () => sizes.disconnect());

  return { el: h("div", "bwi-tree", port, tools), draw };
}
