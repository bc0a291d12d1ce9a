// A question that takes the place of the buttons which raised it.
import { button, enable } from "./button";
import { h } from "./dom";

/** So long that the second half of a double tap finds nothing to press. */
const ARMING_MS = 400;

export interface Question {
  el: HTMLElement;
  ask(text: string, answers: Record<string, () => void>): void;
  dismiss(): void;
}

export function createQuestion(buttons: HTMLElement): Question {
  const dialog = h("div", { class: "bw-question", role: "alertdialog", hidden: true });
  let asker: HTMLElement | null = null;

  function dismiss(): void {
    const focused = dialog.matches(":focus-within");
    [buttons.hidden, dialog.hidden] = [false, true];
    if (focused) asker?.focus({ preventScroll: true });
  }

  function answer([label, act]: [string, () => void]): HTMLElement {
    const each = button(label, () => {
      dismiss();
      act();
    });
    each.classList.add("bw-primary");
    enable(each, false);
    setTimeout(() => enable(each, true), ARMING_MS);
    return each;
  }

  dialog.addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
  return {
    el: h("div", "", buttons, dialog),
    ask(text, answers) {
      const choices = Object.entries(answers).map(answer);
      const refuse = button(choices.length > 1 ? "Cancel" : "No", dismiss);
      asker = buttons.querySelector(":focus");
      dialog.ariaLabel = text;
      dialog.replaceChildren(h("p", "", text), ...choices, refuse);
      [buttons.hidden, dialog.hidden] = [true, false];
      refuse.focus({ preventScroll: true });
    },
    dismiss,
  };
}
