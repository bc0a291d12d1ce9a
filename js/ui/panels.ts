// Widgets inside a widget. The other end is boardwidget/widgets/base.py.
import type { RenderProps } from "@anywidget/types";
import { h, set } from "./dom";

export interface Panels {
  above: HTMLElement;
  below: HTMLElement;
  isOpen(name: string): boolean;
}

/** From inside a panel, asks its host to close it. */
export function closePanel(from: Element): void {
  from.dispatchEvent(new Event("bw-close", { bubbles: true }));
}

export function createPanels(
  { model, host, signal, el: owner }: RenderProps,
  changed: () => void,
): Panels {
  const above = h("div", "bw-panels");
  const below = h("div", "bw-panels");
  const shown = new Map<string, () => void>();
  let restored = false;
  const wanted = (): Record<string, string> => model.get("_panels");

  async function open(name: string, reference: string): Promise<void> {
    const el = h("section");
    const life = new AbortController();
    set(el, { "data-panel": name });
    (name === "online" ? above : below).append(el);
    // What the person has just asked for is brought into view. What a reload restores is not.
    const asked = restored && owner.matches(":focus-within, :hover");
    shown.set(reference, () => {
      life.abort();
      el.remove();
    });
    await (await host.getWidget(reference)).render({ el, signal: life.signal });
    // Its height is known only once it has been laid out.
    if (asked) requestAnimationFrame(() => el.scrollIntoView({ block: "nearest" }));
  }

  function keep(panels: Record<string, string>): void {
    for (const [reference, close] of shown) {
      if (!Object.values(panels).includes(reference) && shown.delete(reference)) close();
    }
    for (const [name, reference] of Object.entries(panels)) {
      if (!shown.has(reference)) open(name, reference);
    }
  }

  model.on("change:_panels", () => {
    keep(wanted());
    changed();
  });
  signal.addEventListener("abort", () => keep({}));
  keep(wanted());
  restored = true;
  return { above, below, isOpen: (name) => name in wanted() };
}
