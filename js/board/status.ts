// What is going on, in words: the turn or the result, a note, and a bot's error.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import type { Part } from "./part";

export function createStatus(notice: HTMLElement, retry: () => void): Part {
  const title = h("p", "bw-title");
  const status = h("p", { class: "bw-status", role: "status" });
  const note = h("p", { class: "bw-muted", "aria-live": "polite" });
  const fault = h("p", { role: "alert" });
  const trace = h("pre", { dir: "ltr" });
  const details = h("details", "", h("summary", "", "Traceback"), trace);
  const error = h("div", "bw-error", fault, details, button("Try again", retry));

  return {
    el: h("div", "bw-words", title, status, note, notice, error),
    draw(view) {
      write(title, view.title);
      write(status, view.status);
      write(note, view.note);
      set(error, { hidden: !view.error });
      set(details, { hidden: !view.error?.details });
      write(fault, view.error?.text ?? "");
      write(trace, view.error?.details ?? "");
    },
  };
}
