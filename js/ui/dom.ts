// Elements are built, never parsed from strings, so that users' text stays text.

export type Attributes = Record<string, string | number | boolean | null | undefined>;
type Child = Node | string | null | undefined | false;

/** `false`, `null` and `undefined` remove an attribute. */
export function set(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function fill<E extends Element>(
  element: E,
  attributes: Attributes | string,
  children: Child[],
): E {
  set(element, typeof attributes === "string" ? { class: attributes || null } : attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** A string in place of the attributes is the class. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes | string = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const titled = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Parts for the eye, and words for a screen reader, where the parts would read badly. */
export function named(parts: Element[], words: string): Element[] {
  for (const part of parts) set(part, { "aria-hidden": true });
  return [...parts, h("span", "bw-unseen", words)];
}
