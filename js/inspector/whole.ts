// A GameTree, drawn whole: what the search made of each node, and the tools that change the tree.
import { createTreePicture } from "../gametree/picture";
import type { Wire } from "../generated/inspector";
import { button, enable, repeating } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import type { SearchView, WholeTrees } from "./view";

const READING = "Press a node to read how it got its value.";
const EDITING = `${READING} Press a leaf to change it.`;

export function createWhole(link: Link<Wire>, key: () => number) {
  let editable = false;
  let step: number | null = null;
  let selected: { node: number; second: boolean } | undefined;
  let shifting = false;

  const pictures = [false, true].map((second) => {
    const picture = createTreePicture({
      select: (node) => select({ node, second }),
      async press(node, { leaf, value }) {
        const text = editable && leaf ? await picture.prompt(node, value) : null;
        if (text !== null && text !== value) link.ask("set_leaf", { key: key(), node, text });
      },
      shift,
    });
    return { ...picture, title: h("p") };
  });
  const shifts = [
    repeating(button("Move left", () => shift(-1))),
    repeating(button("Move right", () => shift(1))),
  ];
  const arrange = (label: string, order: "best" | "worst" | "original") =>
    button(label, () => {
      selected = undefined;
      link.ask("arrange", { key: key(), order });
    });
  const reset = arrange("Reset", "original");
  const orders = [arrange("Best order", "best"), arrange("Worst order", "worst")];
  const tools = h("div", "bw-row", ...shifts, ...orders, reset);
  const [about, code] = [h("p", { "aria-live": "polite" }), h("code")];
  const panels = pictures.flatMap(({ title, el }) => [title, el]);

  async function select(next: typeof selected): Promise<void> {
    selected = next;
    pictures.forEach((picture, index) => {
      picture.highlight(next && +next.second === index ? next.node : null);
    });
    for (const each of shifts) enable(each, !!next?.node);
    set(about, { class: next ? null : "bw-muted" });
    if (!next) return write(about, editable ? EDITING : READING);
    const text = await link.ask("about", { key: key(), step, ...next });
    if (text && selected === next) write(about, text);
  }

  async function shift(by: -1 | 1): Promise<void> {
    if (!selected || !editable || shifting) return;
    const { node, second } = selected;
    [shifting, selected] = [true, undefined];
    const moved = await link.ask("shift", { key: key(), node, by });
    shifting = false;
    select({ node: moved ?? node, second });
  }

  return {
    el: h("div", "bwi-whole", ...panels, about, tools, code),
    draw({ drawings }: WholeTrees, search: SearchView, at: number | null): void {
      const stepped = at !== step;
      [editable, step] = [search.editable, at];
      pictures.forEach(({ el, title, draw }, index) => {
        const drawing = drawings[index];
        const series = h("b", { "data-series": index }, "AB"[index]);
        title.replaceChildren(series, ` ${search.comparison?.names[index]}`);
        set(title, { hidden: drawings.length < 2 });
        set(el, { hidden: !drawing });
        if (drawing) draw(drawing);
      });
      set(tools, { hidden: !editable });
      enable(reset, !!search.edited);
      write(code, search.edited);
      set(code, { hidden: !search.edited });
      const gone = stepped || (selected?.second && drawings.length < 2);
      select(gone ? undefined : selected);
    },
  };
}
