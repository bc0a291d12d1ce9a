// The row of tools, and the cards that two of them open.
import type { BoardView, Wire } from "../generated/board";
import { button, enable } from "../ui/button";
import { h, set } from "../ui/dom";
import { download } from "../ui/download";
import * as icons from "../ui/icons";
import type { Panels } from "../ui/panels";
import type { BoardLink, Part } from "./part";
import { createText } from "./text";

const KEYS =
  "On the board, arrow keys move, typing c3 jumps there, and Enter plays. " +
  "Page Up and Page Down look through the game.";

type PanelName = Wire["requests"]["panel"][0]["name"];

export function createTools(link: BoardLink, panels: Panels): Part & { cards: HTMLElement } {
  const card = h("div", { class: "bw-card bw-rules", hidden: true });
  const text = createText(link);
  let now: BoardView;

  function toggleRules(): void {
    card.hidden = !card.hidden;
    card.replaceChildren(
      h("b", "", `How to play ${now.title}`),
      h("ul", "", ...now.summary.map((rule) => h("li", "", rule))),
      h("p", "bw-muted", KEYS),
    );
    set(rules, { "aria-pressed": `${!card.hidden}` });
    card.scrollIntoView({ block: "nearest" });
  }

  async function save(): Promise<void> {
    const file = await link.ask("download");
    if (file) download(file.name, file.text);
  }

  const openers = new Map<PanelName, HTMLButtonElement>();
  function opener(name: PanelName, label: string, path: string): HTMLElement {
    const each = button(label, () => link.ask("panel", { name, open: !panels.isOpen(name) }), path);
    openers.set(name, each);
    return each;
  }

  const rules = button("Rules", toggleRules, icons.BOOK);
  const previews = button("Previews", () => link.ask("previews", { on: !now.previews }), icons.EYE);
  const paste = button("Paste", text.paste, icons.PASTE);
  set(rules, { "aria-pressed": "false" });
  const tools = [
    rules,
    previews,
    opener("online", "Online", icons.GLOBE),
    opener("analyse", "Analyse", icons.LENS),
    opener("inspect", "Inspect", icons.TREE),
    opener("setup", "Set up", icons.PENCIL),
    button("Copy", text.copy, icons.COPY),
    paste,
    button("Download", save, icons.DOWNLOAD),
  ];

  return {
    el: h("div", "bw-tools", ...tools),
    cards: h("div", "", text.el, card),
    draw(view) {
      now = view;
      const { can, replay } = view;
      set(previews, { "aria-pressed": `${view.previews}` });
      previews.hidden = paste.hidden = replay;
      enable(paste, can.includes("restart"));
      for (const [name, each] of openers) {
        const open = panels.isOpen(name);
        const possible = can.includes(name);
        set(each, { "aria-pressed": `${open}` });
        each.hidden = (replay || name === "online") && !possible;
        enable(each, possible || open);
      }
    },
  };
}
