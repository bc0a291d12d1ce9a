// Which nodes are loaded, open and selected. Children come from the kernel when they are wanted.
import { above, type Branch, type Branches, below, type Card, type Excerpt } from "./view";

/** A node, or what stands for the folded, pruned or untried moves from the node at `path`. */
export interface Item {
  id: string;
  kind: "node" | "folded" | "pruned" | "waiting";
  path: string;
  card: Card;
  count: number;
  open: boolean;
  onLine: boolean;
  children: Item[];
}

export class Outline {
  /** The id of an item. */
  selected: string;
  private readonly root: Card;
  private readonly branches: Map<string, Branch>;
  private readonly open: Set<string>;
  private readonly unfolded = new Set<string>();
  private readonly visited = new Set<string>();

  /** `changed` gets the id of the item that should stay where it is on the screen. */
  constructor(
    excerpt: Excerpt,
    private readonly fetch: (path: string) => Promise<Branches | null | undefined>,
    private readonly changed: (anchor: string) => void,
    private readonly growing = false,
  ) {
    this.root = excerpt.root;
    this.branches = new Map(Object.entries(excerpt.branches));
    this.open = new Set(this.branches.keys());
    this.selected = excerpt.selected;
    this.visit(excerpt.selected);
  }

  /** The path of the selected node, or of the node whose pruned moves are selected. */
  get path(): string {
    return this.selected.split("#")[0] ?? "";
  }

  get openPaths(): string[] {
    return [...this.open];
  }

  branch(path: string): Branch | undefined {
    return this.branches.get(path);
  }

  card(path: string): Card | undefined {
    if (!path) return this.root;
    const parent = above(path);
    return this.branch(parent)?.children.find((card) => below(parent, card.move) === path);
  }

  /** Selects an item, and opens the way to it. With `open`, it is opened too. */
  async select(id: string, open = false): Promise<void> {
    this.selected = id;
    const { path } = this;
    this.visit(path);
    await this.load(path);
    if (open || id !== path) this.open.add(path);
    this.changed(id);
  }

  /** Selects the end of a line of moves from the node at `path`. */
  async follow(path: string, moves: string[]): Promise<void> {
    for (const move of moves) {
      path = below(path, move);
      if (this.card(path)) await this.select(path);
    }
  }

  toggle(item: Item): void {
    if (item.kind === "folded") {
      if (!this.unfolded.delete(item.path)) this.unfolded.add(item.path);
      this.select(item.id);
    } else if (item.open) {
      this.open.delete(item.path);
      this.select(item.id);
    } else this.select(item.id, true);
  }

  items(): Item {
    return this.grow(this.root, "", true);
  }

  private async load(path: string): Promise<void> {
    if (this.branch(path)?.withheld === 0) return;
    const reply = this.fetch(path);
    const slow = setTimeout(() => this.changed(this.selected), 100); // show the selection meanwhile
    for (const [at, branch] of Object.entries((await reply) ?? {})) {
      this.branches.set(at, branch);
      if (at !== path) this.open.add(at); // a line with no alternatives opens whole
    }
    clearTimeout(slow);
  }

  /** Opens the way to a node, and keeps it out of any fold. */
  private visit(path: string): void {
    for (let at = path; at; at = above(at)) {
      this.visited.add(at);
      this.open.add(above(at));
    }
  }

  private grow(card: Card, path: string, onLine: boolean): Item {
    const branch = this.open.has(path) ? this.branch(path) : undefined;
    const item = { id: path, kind: "node" as const, path, card, count: 0, onLine };
    if (!branch) return { ...item, open: false, children: [] };

    const folds = (child: Card) => child.minor && !this.visited.has(below(path, child.move));
    const whole = this.unfolded.has(path);
    const children = branch.children
      .filter((child) => whole || !folds(child))
      .map((child) => this.grow(child, below(path, child.move), onLine && !!child.best));
    const rest = (kind: Item["kind"], count: number, open = false): Item[] =>
      count
        ? [{ ...item, id: `${path}#${kind}`, kind, count, open, onLine: false, children: [] }]
        : [];
    const folded = rest("folded", branch.children.filter(folds).length + branch.withheld, whole);
    const row = [
      ...(this.growing ? [...folded, ...children] : [...children, ...folded]),
      ...rest("pruned", branch.pruned.length),
      ...rest("waiting", branch.waiting),
    ];
    return { ...item, open: card.opens, children: row };
  }
}
