// One published widget: drawn at once from a stored view, and then joined to Python.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { createQuestion } from "../ui/question";
import { Models } from "./model";
import type { Assets, FromHost, Picture, Published } from "./protocol";
import type { Runtime } from "./runtime";
import { FILE, keep, read, VIEW } from "./storage";

const UNSAVED = "This browser is not keeping what you do here, so a reload will lose it.";

export function showScreen(
  section: HTMLElement,
  { key: name, painted: first, subject }: Published,
  assets: Assets,
  runtime: Runtime,
): void {
  const [stage, footer] = section.children as unknown as [HTMLElement, HTMLElement];
  const still = [...stage.children];
  const key = `${name}-${encodeURIComponent(new URL(".", location.href).pathname).slice(-150)}`;
  const painted = lastPicture(key, assets) ?? first;
  const port = runtime.connect();
  const post = (message: object) => port.postMessage(JSON.stringify(message));
  const models = new Models(assets.own, (to, message) => post({ type: "request", to, message }));
  let root = painted.id;
  let life = new AbortController();

  const problem = h("p", { role: "alert" });
  const reset = button("Reset", () => question.ask("Discard what you did here?", { Yes: forget }));
  const question = createQuestion(h("div", "", reset));
  set(reset, { title: "Go back to what was published" });
  set(question.el, { class: "bw bw-reset", hidden: true });
  footer.append(problem, question.el);

  function forget(): void {
    question.el.hidden = true;
    keep(VIEW + key, null);
    post({ type: "reset" });
  }

  async function draw(): Promise<void> {
    life.abort();
    life = new AbortController();
    const { signal } = life;
    const el = h("div");
    stage.append(el); // a bundle may measure itself as it draws
    await models.render(root, { el, signal }).catch(fail);
    for (const each of [...stage.children]) if ((each === el) === signal.aborted) each.remove();
  }

  function fail(reason: unknown): void {
    console.error(reason);
    life.abort();
    stage.replaceChildren(...still);
    question.el.hidden = true;
    set(section, { "data-state": "failed" });
  }

  port.onmessage = ({ data }) => {
    const message: FromHost = JSON.parse(data);
    if (section.dataset.state === "failed") return;
    if (message.failed) return fail(message.failed);
    set(section, { "data-state": "live" });
    for (const update of message.updates ?? []) models.update(update);
    if (message.root && message.root !== root) {
      models.forget(root);
      root = message.root;
      write(problem, "");
      draw();
    }
    if (message.to) models.emit(message.to, "msg:custom", message.reply);
    if (message.problem) write(problem, message.problem);
    if (message.kept) {
      question.el.hidden = !message.kept.reset;
      const picture = models.picture(root, message.kept.panels);
      keep(VIEW + key, JSON.stringify({ assets: assets.own, picture }));
    }
  };
  // The bundles' own notice speaks of a kernel.
  section.addEventListener("bw-lost", (event) => {
    event.preventDefault();
    if (section.dataset.state === "live") set(section, { "data-state": "busy" });
  });
  runtime.events.addEventListener("error", fail);
  runtime.events.addEventListener("unsaved", () => write(problem, UNSAVED));
  addEventListener("pagehide", ({ persisted }) => persisted || post({ type: "close" }));

  set(section, { "data-state": "loading" });
  post({ type: "open", key, subject, painted });
  models.paint(painted);
  draw();
}

/** The screen as the reader left it, if these bundles drew that and its place is still saved. */
function lastPicture(key: string, { own }: Assets): Picture | undefined {
  try {
    const { assets, picture } = JSON.parse(read(VIEW + key) ?? "{}");
    return assets === own && read(`${FILE}pages/${key}.json`) ? picture : undefined;
  } catch {
    return undefined;
  }
}
