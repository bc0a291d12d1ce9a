// Other widgets, shown inside the board: the inspector, the review, the room and the set-up.
import type { RenderProps } from "@anywidget/types";
import { h, set } from "../ui/dom";

export interface Panels {
  above: HTMLElement;
  below: HTMLElement;
  isOpen(name: string): boolean;
}

export function createPanels({ model, host, signal }: RenderProps, changed: () => void): Panels {
  const above = h("div", "bw-panels");
  const below = h("div", "bw-panels");
  const shown = new Map<string, () => void>();
  const wanted = (): Record<string, string> => model.get("_panels");

  async function open(name: string, reference: string): Promise<void> {
    const el = h("section");
    const life = new AbortController();
    set(el, { "data-panel": name });
    (name === "online" ? above : below).append(el);
    shown.set(reference, () => {
      life.abort();
      el.remove();
    });
    await (await host.getWidget(reference)).render({ el, signal: life.signal });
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
  return { above, below, isOpen: (name) => name in wanted() };
}
