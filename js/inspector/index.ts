import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/inspector";
import { paint } from "../grid/piece";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { download } from "../ui/download";
import { createFooter, createHeader, offers, type Tab } from "./chrome";
import { createCompare, createRunner } from "./compare";
import { Outline } from "./outline";
import { createPosition } from "./position";
import { createStepper } from "./stepper";
import { table } from "./tables";
import { createTree } from "./tree";
import type { Excerpt, Frame, InspectorView, SearchView, WholeTrees } from "./view";
import { createWhole } from "./whole";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bwi");
  let view: InspectorView;
  let search: SearchView | null = null; // unlike view.search, the same object until the key changes
  let chosen: Tab = props.model.get("_view").search?.comparison ? "compare" : "tree";
  let outline: Outline | undefined;
  // Each tab's outline, so that a look at another tab does not close what was opened.
  const outlines = new Map<Excerpt, Outline>();

  const run = (name: string) => link.ask("run", { key: view.key, name });
  const tab = (): Tab => (offers(view, chosen) ? chosen : "tree");

  const header = createHeader(
    (next) => {
      chosen = next;
      enter();
    },
    (ply) => link.ask("seek", { ply }),
  );
  const footer = createFooter(async (form) => {
    const paths = outline?.openPaths.join("\n") ?? "";
    const file = await link.ask("export", { key: view.key, form, paths });
    if (file) download(file.name, file.text);
  });
  const position = createPosition();
  const tree = createTree(props.signal);
  const whole = createWhole(link, () => view.key);
  const stepper = createStepper(
    (index) => link.ask("step", { key: view.key, index }),
    (frame) => present(frame.tree, frame),
  );
  let stepping = false;
  const compare = createCompare(run);
  const runner = createRunner("Search this position", run);
  const lines = h("div", { class: "bwi-table bwi-lines", tabindex: 0, role: "group" });
  set(lines, { "aria-label": "Passes and first moves" });
  const note = h("p", "bw-notice");
  const body = h("div", "bwi-body", position.el, tree.el, lines);
  const parts = [
    header.el,
    note,
    link.notice,
    runner.el,
    stepper.el,
    compare.el,
    body,
    whole.el,
    footer.el,
  ];
  link.root.append(h("div", { class: "bwi-frame", dir: "ltr" }, ...parts));
  props.signal.addEventListener("abort", stepper.stop);

  function outlineOf(excerpt: Excerpt, frame?: Frame): Outline {
    const about = { paired: excerpt === search?.comparison?.tree, step: frame?.index ?? null };
    const made: Outline =
      outlines.get(excerpt) ??
      new Outline(
        excerpt,
        (path) => link.ask("branch", { key: view.key, path, ...about }),
        (anchor) => made === outline && show(made, anchor),
        !!frame && excerpt.root.visits === undefined,
      );
    if (!frame) outlines.set(excerpt, made);
    return made;
  }

  function present(shown: Excerpt | WholeTrees, frame?: Frame): void {
    if (!search) return;
    if ("drawings" in shown) whole.draw(shown, search, frame?.index ?? null);
    else show(outlineOf(shown, frame), frame && stepping ? "" : null, frame);
  }

  function show(next: Outline, anchor: string | null, frame?: Frame): void {
    if (!search) return;
    outline = next;
    stepping ||= !!frame;
    tree.draw(next, search, anchor);
    position.draw(next, search, frame?.ending);
  }

  /** Lays out the current tab, for a search that is new or a tab that is. */
  function enter(): void {
    const now = tab();
    header.draw(view, now);
    set(stepper.el, { hidden: now !== "steps" });
    set(compare.el, { hidden: now !== "compare" });
    set(lines, { hidden: now !== "lines" });
    set(tree.el, { hidden: now === "lines" });
    const drawnWhole = !!search && "drawings" in search.tree;
    set(body, { hidden: !search || drawnWhole, "data-tab": now });
    set(whole.el, { hidden: !drawnWhole });
    set(footer.el, { hidden: !search });
    stepper.stop();
    stepping = false;
    if (!search) return;
    footer.draw(search, now);
    if (now === "lines") {
      const select = (move: string) => outline?.select(move, true);
      lines.replaceChildren(...search.tables.map((each) => table(each, select)));
    }
    if (now === "steps") stepper.start(search);
    else present((now === "compare" && search.comparison?.tree) || search.tree);
  }

  link.watch((next) => {
    const fresh = next.key !== view?.key;
    view = next;
    compare.draw(next);
    runner.draw(next.search ? { ...next, searchers: [] } : next);
    write(note, next.search?.note ?? "");
    header.draw(next, tab());
    if (!fresh) return;
    const deepened = search?.running && rootCells(search) === rootCells(next.search);
    const path = deepened ? outline?.path : "";
    search = next.search;
    if (search) paint(link.root, search);
    outlines.clear();
    enter();
    if (path) outline?.follow("", path.split(" "));
  });
}

const rootCells = (search: SearchView | null) =>
  search && "root" in search.tree ? search.tree.root.cells : null;

export default { render };
