// The moves: the main line, with each variation indented under the move that it replaces.
import type { Cursor, ListedMove } from "../generated/analysis";
import { h, set } from "../ui/dom";
import type { Part } from "./wire";

const MAX_INDENT = 8;

export function createTree(seek: (node: number) => void): Part {
  const attributes = { role: "listbox", "aria-label": "Moves and variations", tabindex: 0 };
  const el = h("div", { ...attributes, class: "bw-analysis-tree", dir: "ltr" });
  const prefix = `bw-${Math.random().toString(36).slice(2)}-`;
  let drawn = "";
  let selected: number | undefined;
  let frame = 0;

  function option(node: number, label: string, side?: number): HTMLElement {
    const named = { role: "option", id: prefix + node, "data-node": node, "data-side": side };
    return h("span", { ...named, "aria-selected": "false" }, label);
  }

  // A comment is read out as its move's description.
  const remark = (text: string) => text && h("q", { dir: "auto", "aria-hidden": true }, text);

  function move({ id, label, side, level, comment }: ListedMove): HTMLElement {
    const element = option(id, label, side);
    const remarks = [level > 0 && `variation, level ${level}`, comment];
    set(element, { "aria-description": remarks.filter(Boolean).join(". ") || null });
    return element;
  }

  function rebuild({ listed, earlier, later, start, start_comment }: Cursor): void {
    const first = earlier === null ? option(start, "Start") : option(earlier, "Earlier moves…");
    let row = h("div", { "data-level": 0 }, first, earlier === null && remark(start_comment));
    const rows = [row];
    for (const each of listed) {
      if (each.opens || `${each.level}` !== row.dataset.level) {
        const style = `--bw-level:${Math.min(each.level, MAX_INDENT)}`;
        row = h("div", { "data-level": each.level, "data-opens": each.opens, style });
        rows.push(row);
      }
      row.append(move(each), remark(each.comment));
    }
    if (later !== null) row.append(option(later, "Later moves…"));
    el.replaceChildren(...rows);
  }

  el.onclick = (event) => {
    const node = (event.target as HTMLElement).dataset.node;
    if (node) seek(Number(node));
  };

  return {
    el,
    draw({ cursor }) {
      const latest = JSON.stringify([cursor.start, cursor.listed, cursor.start_comment]);
      if (latest === drawn && selected === cursor.id) return;
      if (latest !== drawn) rebuild(cursor);
      drawn = latest;
      el.querySelector("[aria-selected='true']")?.setAttribute("aria-selected", "false");
      selected = cursor.id;
      const current = el.querySelector<HTMLElement>(`[data-node="${selected}"]`);
      current?.setAttribute("aria-selected", "true");
      set(el, { "aria-activedescendant": current?.id });
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        el.scrollTop = (current?.offsetTop ?? 0) - el.clientHeight / 2;
      });
    },
  };
}
