// The row of tools, and the rules card that one of them opens.
import { button, enable } from "../ui/button";
import { h, set } from "../ui/dom";
import { download } from "../ui/download";
import { BOOK, DOWNLOAD, EYE, GLOBE, PENCIL, TREE } from "../ui/icons";
import type { Link } from "../ui/link";
import type { Panels } from "../ui/panels";
import type { Part, View } from "./view";

const KEYS =
  "On the board, arrow keys move, typing c3 jumps there, and Enter plays. " +
  "Page Up and Page Down look through the game.";

export function createTools(link: Link<View>, panels: Panels): Part & { card: HTMLElement } {
  const card = h("div", { class: "bw-card bw-rules", hidden: true });
  let now: View;

  function toggleRules(): void {
    card.hidden = !card.hidden;
    card.replaceChildren(
      h("b", "", `How to play ${now.title}`),
      h("ul", "", ...now.summary.map((rule) => h("li", "", rule))),
      h("p", "bw-muted", KEYS),
    );
    set(rules, { "aria-pressed": `${!card.hidden}` });
  }

  async function save(): Promise<void> {
    const file = await link.ask<{ name: string; text: string }>("download");
    if (file) download(file.name, file.text);
  }

  const opener = (name: string, label: string, path: string) =>
    button(label, () => link.ask("panel", { name, open: !panels.isOpen(name) }), path);
  const openers = {
    inspect: opener("inspect", "Inspect", TREE),
    online: opener("online", "Online", GLOBE),
    setup: opener("setup", "Set up", PENCIL),
  };
  const rules = button("Rules", toggleRules, BOOK);
  const previews = button("Previews", () => link.ask("previews", { on: !now.previews }), EYE);
  const tools = [rules, previews, button("Download", save, DOWNLOAD), ...Object.values(openers)];
  set(rules, { "aria-pressed": "false" });

  return {
    el: h("div", "bw-tools", ...tools),
    card,
    draw(view) {
      now = view;
      set(previews, { "aria-pressed": `${view.previews}` });
      for (const [name, each] of Object.entries(openers)) {
        set(each, { "aria-pressed": `${panels.isOpen(name)}` });
        enable(each, view.can.includes(name) || panels.isOpen(name));
      }
    },
  };
}
