// The box for a comment on the current move. What is typed is sent after a pause, or on leaving.
import { h, set } from "../ui/dom";
import type { Kernel, Part } from "./wire";

const PAUSE_MS = 400;
const MAX_LENGTH = 5000;

export function createComment(kernel: Kernel, done: () => void): Part {
  const el = h("textarea", { class: "bw-field", rows: 1, maxlength: MAX_LENGTH, dir: "auto" });
  let node = -1;
  let timer: number | undefined;
  let unanswered = 0;

  async function send(): Promise<void> {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    unanswered++;
    await kernel.ask("comment", { node, text: el.value });
    unanswered--;
  }

  el.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MS);
  };
  el.onblur = send;
  el.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) {
      if (event.key === "Enter") event.stopPropagation(); // a new line, and not a run of the cell
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    done();
  };
  set(el, { "data-lm-suppress-shortcuts": true });

  return {
    el,
    draw({ cursor }) {
      if (cursor.id !== node) send();
      if (cursor.id !== node || !(el.matches(":focus") || unanswered)) el.value = cursor.comment;
      node = cursor.id;
      set(el, { placeholder: `Comment on ${cursor.name}`, "aria-label": "Comment" });
    },
  };
}
