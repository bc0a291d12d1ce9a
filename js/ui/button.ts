import { h, set, svg } from "./dom";

/** `path` is stroked in a box of 24 by 24. */
export function icon(path: string): SVGSVGElement {
  const attributes = { class: "bw-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

/**
 * The second click of a double click does nothing, so it cannot confirm, or press whatever has
 * taken the button's place. See `repeating`.
 */
export function button(label: string, press: () => void, path?: string): HTMLButtonElement {
  const attributes = { type: "button", class: "bw-button" };
  const element = h("button", attributes, path && icon(path), h("span", "", label));
  element.onclick = ({ detail }) => {
    if (element.ariaDisabled !== "true" && (detail < 2 || element.dataset.repeats)) press();
  };
  return element;
}

/** Lets every click count, on a button that people press in quick succession. */
export function repeating(element: HTMLButtonElement): HTMLButtonElement {
  set(element, { "data-repeats": true });
  return element;
}

export function iconButton(label: string, press: () => void, path: string): HTMLButtonElement {
  const element = repeating(button("", press, path));
  relabel(element, label, path);
  return element;
}

export function relabel(element: HTMLButtonElement, label: string, path: string): void {
  if (element.title === label) return;
  set(element, { title: label, "aria-label": label });
  element.replaceChildren(icon(path));
}

/** Unlike `disabled`, this does not throw the keyboard's focus out of the widget. */
export function enable(element: HTMLButtonElement, enabled: boolean): void {
  set(element, { "aria-disabled": !enabled });
}
