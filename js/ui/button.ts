import { h, set, svg } from "./dom";

/** `path` is stroked in a box of 24 by 24. */
export function icon(path: string): SVGSVGElement {
  const attributes = { class: "bw-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

export function button(label: string, press: () => void, path?: string): HTMLButtonElement {
  const attributes = { type: "button", class: "bw-button" };
  return onPress(h("button", attributes, path && icon(path), h("span", "", label)), press);
}

/**
 * Makes a double click on `element` one press. Its second click does nothing wherever it lands,
 * since the first may have put something else under the pointer. See `repeating`.
 */
export function onPress<Each extends HTMLElement>(element: Each, press: () => void): Each {
  element.onclick = ({ detail }) => {
    if (element.ariaDisabled === "true" || (detail > 1 && !element.dataset.repeats)) return;
    if (detail === 1) ignoreSecondClick(element);
    press();
  };
  return element;
}

function ignoreSecondClick(pressed: HTMLElement): void {
  const over = new AbortController();
  function filter(event: UIEvent): void {
    if (event.detail < 2) over.abort();
    else if (!event.composedPath().includes(pressed)) {
      event.stopPropagation();
      event.preventDefault();
    }
  }
  for (const type of ["mousedown", "click", "dblclick"] as const)
    window.addEventListener(type, filter, { capture: true, signal: over.signal });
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
