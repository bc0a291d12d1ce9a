// As much of anywidget's host as the bundles use.
import type { Picture, Update } from "./protocol";

type Listener = (message?: object) => void;
interface Place {
  el: HTMLElement;
  signal: AbortSignal;
}

const styles = new Map<string, Promise<unknown>>();

function loadStyle(href: string): Promise<unknown> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const loading =
    styles.get(href) ??
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(link, { onload, onerror })),
    );
  styles.set(href, loading);
  return loading;
}

/** A screen and its panels, each under its id. */
export class Models {
  private readonly all = new Map<string, Update & { listeners: [string, Listener][] }>();

  constructor(
    private readonly folder: string,
    private readonly send: (to: string, message: object) => void,
  ) {}

  paint({ panels, ...rest }: Picture): void {
    for (const panel of Object.values(panels)) this.paint(panel);
    this.update({ ...rest, panels: mapped(panels, ({ id }) => id) });
  }

  picture(id: string, withPanels: boolean): Picture {
    const { bundle, view, panels } = this.get(id);
    const inner = mapped(withPanels ? panels : {}, (each) => this.picture(each, true));
    return { id, bundle, view, panels: inner };
  }

  update(update: Update): void {
    const model = this.all.get(update.id);
    if (!model) return void this.all.set(update.id, { ...update, listeners: [] });
    const before = model.panels;
    Object.assign(model, update);
    this.emit(update.id, "change:_view");
    if (JSON.stringify(before) === JSON.stringify(update.panels)) return;
    this.emit(update.id, "change:_panels");
    const open = Object.values(update.panels);
    for (const id of Object.values(before)) if (!open.includes(id)) this.forget(id);
  }

  forget(id: string): void {
    for (const panel of Object.values(this.all.get(id)?.panels ?? {})) this.forget(panel);
    this.all.delete(id);
  }

  emit(id: string, event: string, message?: object): void {
    for (const [name, listener] of this.all.get(id)?.listeners ?? []) {
      if (name === event) listener(message);
    }
  }

  async render(id: string, { el, signal }: Place): Promise<void> {
    const state = this.get(id);
    const file = this.folder + state.bundle;
    const [bundle] = await Promise.all([import(`${file}.js`), loadStyle(`${file}.css`)]);
    const model = {
      get: (name: string) => (name === "_view" ? state.view : state.panels),
      on: (name: string, listener: Listener) => state.listeners.push([name, listener]),
      send: (message: object) => this.send(id, message),
    };
    const getWidget = (panel: string) => ({ render: (at: Place) => this.render(panel, at) });
    if (!signal.aborted) bundle.default.render({ model, el, signal, host: { getWidget } });
  }

  private get(id: string) {
    const model = this.all.get(id);
    if (!model) throw new Error(`No screen has the id ${id}.`);
    return model;
  }
}

function mapped<From, To>(each: Record<string, From>, change: (value: From) => To) {
  return Object.fromEntries(Object.entries(each).map(([name, value]) => [name, change(value)]));
}
