// A textbook tree that can be pressed, walked by keyboard and typed into.
// boardwidget/draw/gametree.py lays it out and chooses every element.
import type { DrawnNode, TreeDrawing } from "../generated/gametree";
import { h, set, svg } from "../ui/dom";

const KEYS = "Game tree. Arrows move, Enter edits a leaf, Shift with left or right reorders.";
const SMALLEST = 0.62; // a tree that needs a smaller scale than this scrolls instead
const LARGEST = 1.35;
const REACH = 24; // pixels from a press to the node that it is taken to mean

/** A node is named by its index in the drawing. */
export interface TreeActions {
  select(node: number): void;
  press(node: number, drawn: DrawnNode): void;
  shift?(by: -1 | 1): void;
  /** A press on the branch that leads to a node, in a drawing whose edges have handles. */
  branch?(node: number): void;
  /** Any other key. Returns whether it was used. */
  key?(key: string, node: number): boolean;
}

export function createTreePicture(actions: TreeActions, keys = KEYS) {
  const [rows, edges] = [svg("g", { "aria-hidden": true }), svg("g", { "aria-hidden": true })];
  const bodies = svg("g");
  const canvas = svg("svg", { role: "tree", tabindex: 0, "aria-label": keys }, rows, edges, bodies);
  const el = h("div", "bwt", canvas);
  const prefix = `bwt${Math.random().toString(36).slice(2)}-`;
  let nodes: DrawnNode[] = [];
  let selected: number | null = null;

  const build = (elements: DrawnNode["body"]) =>
    elements.map(([tag, attributes, text]) => svg(tag as "path" | "text", attributes, text));
  const boxOf = (node: number, part = ".shape", layer = bodies) =>
    layer.children[node]?.querySelector(part)?.getBoundingClientRect();

  function draw(drawing: TreeDrawing): void {
    const { width, height } = drawing;
    set(canvas, { viewBox: `0 0 ${width} ${height}` });
    const least = `calc(var(--bwt-smallest, ${SMALLEST}) * ${width}px)`;
    canvas.style.cssText = `min-width:${least};max-width:${LARGEST * width}px`;
    rows.replaceChildren(...build(drawing.rows));
    if (nodes.length !== drawing.nodes.length) {
      nodes = [];
      edges.replaceChildren(...drawing.nodes.map(() => svg("g")));
      bodies.replaceChildren(...drawing.nodes.map((_, at) => svg("g", { id: prefix + at })));
    }
    drawing.nodes.forEach((node, at) => {
      const body = bodies.children[at];
      if (!body || JSON.stringify(node) === JSON.stringify(nodes[at])) return;
      edges.children[at]?.replaceChildren(...build(node.edge));
      body.replaceChildren(...build(node.body));
      set(body, {
        role: "treeitem",
        "aria-label": node.label,
        "aria-level": node.depth + 1,
        "data-status": node.status,
        "data-current": node.current,
      });
    });
    nodes = drawing.nodes;
    const current = nodes.findIndex((node) => node.current);
    if (current >= 0) requestAnimationFrame(() => reveal(current));
  }

  /** Scrolls sideways to a node, and leaves the page where it is. */
  function reveal(node: number): void {
    const [box, port] = [boxOf(node), el.getBoundingClientRect()];
    if (box && (box.left < port.left || box.right > port.right)) {
      el.scrollLeft += box.left - port.left - port.width / 2;
    }
  }

  function highlight(node: number | null): void {
    for (const each of [selected, node]) {
      const body = bodies.children[each ?? -1];
      if (body) set(body, { "aria-selected": each === node && "true" });
    }
    selected = node;
    set(canvas, { "aria-activedescendant": node !== null && prefix + node });
  }

  /**
   * Opens a field over a node. Resolves to what was typed, or to null after Escape.
   * Typing replaces `text`, unless that is `begun` and so is being typed already.
   */
  function prompt(
    node: number,
    text: string,
    { begun = false, inputmode = "text" } = {},
  ): Promise<string | null> {
    const [box, port] = [boxOf(node, ".box") ?? boxOf(node), el.getBoundingClientRect()];
    if (!box) return Promise.resolve(null);
    const label = `Value of ${nodes[node]?.label}`;
    const field = h("input", { class: "bw-field", value: text, inputmode, "aria-label": label });
    const middle = box.left + box.width / 2 - port.left;
    field.style.left = `${el.scrollLeft + Math.max(34, Math.min(port.width - 36, middle))}px`;
    field.style.top = `${box.top + box.height / 2 - port.top}px`;
    el.append(field);
    field.focus();
    field.setSelectionRange(begun ? text.length : 0, text.length);
    return new Promise((resolve) => {
      field.onblur = () => {
        field.onblur = null;
        resolve(field.value);
        field.remove();
      };
      field.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== "Escape") return;
        if (event.key === "Escape") resolve(null);
        event.preventDefault();
        event.stopPropagation();
        canvas.focus({ preventScroll: true });
      };
    });
  }

  function press(node: number): void {
    const drawn = nodes[node];
    if (drawn) actions.press(node, drawn);
  }

  // Nodes are small, so a press goes to the nearest.
  let pressed = -1;
  canvas.onclick = ({ clientX, clientY, target, detail }) => {
    const distance = (box?: DOMRect) =>
      box
        ? Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY)
        : Infinity;
    const toNodes = nodes.map((_, at) =>
      Math.min(distance(boxOf(at)), distance(boxOf(at, ".box"))),
    );
    const toBranches = nodes.map((_, at) => {
      const line = edges.children[at]?.querySelector(".reach");
      return Math.min(distance(boxOf(at, ".handle", edges)), line === target ? REACH : Infinity);
    });
    const nearest = Math.min(...toNodes, ...toBranches);
    if (nearest > REACH) return;
    const onNode = toNodes.includes(nearest);
    const node = (onNode ? toNodes : toBranches).indexOf(nearest);
    // A double click would cut a branch and restore it.
    if (detail > 1 && node === pressed && actions.branch && (!onNode || nodes[node]?.leaf)) return;
    pressed = node;
    actions.select(node);
    if (onNode) press(node);
    else actions.branch?.(node);
  };

  canvas.onkeydown = (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || (shiftKey && key === "Enter")) return;
    const at = selected ?? 0;
    const depth = nodes[at]?.depth ?? 0;
    const row = (wanted: number) => nodes.flatMap((each, i) => (each.depth === wanted ? [i] : []));
    const moves: Record<string, number | undefined> = {
      Home: 0,
      ArrowUp: row(depth - 1)
        .filter((each) => each < at)
        .at(-1),
      ArrowDown: nodes[at]?.leaf ? at : at + 1,
      ArrowLeft: row(depth)
        .filter((each) => each < at)
        .at(-1),
      ArrowRight: row(depth).find((each) => each > at),
    };
    if (actions.shift && shiftKey && (key === "ArrowLeft" || key === "ArrowRight")) {
      actions.shift(key === "ArrowLeft" ? -1 : 1);
    } else if (key === "Enter" || key === " ") press(at);
    else if (key in moves) {
      const next = selected === null ? 0 : (moves[key] ?? at);
      actions.select(next);
      reveal(next);
    } else if (!actions.key?.(key, at)) return;
    event.preventDefault();
  };

  return { el, draw, highlight, prompt, reveal };
}
