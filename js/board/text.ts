// A match as text. It passes through a field, as a page may not have the clipboard to itself.
import { button } from "../ui/button";
import { copy } from "../ui/clipboard";
import { h, write } from "../ui/dom";
import type { BoardLink } from "./part";

export function createText(link: BoardLink) {
  const help = h("p", { role: "status" });
  const field = h("textarea", { class: "bw-field", rows: 6, "aria-label": "Match as text" });
  const problem = h("p", { class: "bw-notice", role: "alert" });
  const load = button("Load", async () => {
    const refusal = await link.ask("paste", { text: field.value });
    write(problem, refusal ?? "");
    el.hidden = refusal === "";
  });
  const close = button("Close", () => {
    el.hidden = true;
  });
  const attributes = { class: "bw-card bw-rules bw-text", hidden: true };
  const el = h("div", attributes, help, field, problem, h("div", "bw-row", load, close));
  load.classList.add("bw-primary");

  function open(text: string, words: string): void {
    [el.hidden, load.hidden, field.value] = [false, Boolean(text), text];
    write(help, words);
    write(problem, "");
    field.focus({ preventScroll: true });
    el.scrollIntoView({ block: "nearest" });
  }

  return {
    el,
    paste: () =>
      open(
        "",
        "Paste a match, or just its moves. It replaces the game on this board, and the players stay.",
      ),
    async copy() {
      const text = await link.ask("copy");
      if (!text) return;
      open(text, "Copy this text into a message.");
      if (await copy(field)) write(help, "Copied. Paste it into a message, or onto another board.");
    },
  };
}
