// The buttons that change the game. Those that would end it ask first.
import { button, enable } from "../ui/button";
import { h, write } from "../ui/dom";
import { BULB, CHART, FLAG, PAUSE, PLAY, PLUS, STEP, UNDO } from "../ui/icons";
import type { Part, View } from "./view";

export function createActions(act: (action: string) => void, review: () => void): Part {
  let now: View;
  let asker: HTMLElement | undefined;
  let asked = "";

  function confirm(action: string, from: HTMLElement, text: string): void {
    [asked, asker] = [action, from];
    write(question, text);
    [buttons.hidden, dialog.hidden] = [true, false];
    no.focus();
  }

  function dismiss(): void {
    const focused = dialog.matches(":focus-within");
    [buttons.hidden, dialog.hidden] = [false, true];
    if (focused) asker?.focus();
  }

  /** The buttons that take each other's place hand over the focus. */
  function reveal(target: HTMLElement, visible: boolean, heir: HTMLElement): void {
    const orphaned = !visible && target.matches(":focus");
    target.hidden = !visible;
    if (orphaned) queueMicrotask(() => heir.focus({ preventScroll: true }));
  }

  const undo = button("Undo", () => act("undo"), UNDO);
  const hint = button("Hint", () => act("hint"), BULB);
  const pause = button("Pause", () => act("pause"), PAUSE);
  const resume = button("Resume", () => act("resume"), PLAY);
  const step = button("Step", () => act("step"), STEP);
  const study = button("Review", review, CHART);
  const resign = button("Resign", () => confirm("resign", resign, "Give up this game?"), FLAG);
  const restart: HTMLButtonElement = button(
    "New game",
    () => (now.plies && !now.over ? confirm("restart", restart, "Start over?") : act("restart")),
    PLUS,
  );
  const buttons = h("div", "bw-actions", undo, hint, pause, resume, step, resign, study, restart);

  const question = h("p");
  const yes = button("Yes", () => {
    dismiss();
    act(asked);
  });
  const no = button("No", dismiss);
  yes.classList.add("bw-primary");
  const attributes = { class: "bw-actions", role: "alertdialog", "aria-label": "Confirm" };
  const dialog = h("div", { ...attributes, hidden: true }, question, yes, no);
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());

  return {
    el: h("div", "", buttons, dialog),
    draw(view) {
      now = view;
      const can = (action: string) => view.can.includes(action);
      const watching = can("pause");
      const stalled = watching && view.paused;
      reveal(hint, !watching && !view.over, restart);
      reveal(pause, watching && !stalled, resume);
      reveal(resume, stalled, pause);
      reveal(step, watching, restart);
      reveal(resign, can("resign") && !watching, restart);
      reveal(study, view.over, restart);
      enable(undo, can("undo"));
      enable(hint, can("hint") && view.ply === view.plies);
      enable(study, can("review"));
      enable(restart, can("restart"));
      restart.classList.toggle("bw-primary", view.over && can("restart"));
      restart.classList.toggle("bw-wide", view.over);
      if (view.over) dismiss();
    },
  };
}
