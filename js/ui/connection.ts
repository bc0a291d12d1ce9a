// A widget's connection to its kernel. The other end is boardwidget/widgets/base.py.
import type { RenderProps } from "@anywidget/types";
import { h, set, write } from "./dom";

/** What js/generated has for each widget: its view, and each request's arguments and reply. */
interface AnyWire {
  view: object;
  requests: Record<string, [unknown, unknown]>;
}

export interface Link<Wire extends AnyWire> {
  /** The widget's themed outermost element. */
  root: HTMLElement;
  /** Where refusals and a lost connection are reported. The widget places it. */
  notice: HTMLElement;
  /** Drops a refusal that the view has outdated. */
  clearNotice(): void;
  /** Calls a `@request` handler. If that fails, the notice says why and the result is undefined. */
  ask<Type extends keyof Wire["requests"] & string>(
    type: Type,
    ...args: Wire["requests"][Type][0] extends undefined ? [] : [Wire["requests"][Type][0]]
  ): Promise<Wire["requests"][Type][1] | undefined>;
  /** Calls `draw` with the view, now and whenever it changes. */
  watch(draw: (view: Wire["view"]) => void): void;
}

interface Reply {
  id: string;
  result?: unknown;
  error?: string;
}

const REPLY_TIMEOUT_MS = 3000;
const POLL_MS = 1000;
const SILENT = "No reply: the kernel is busy, or disconnected.";
const GONE = "Disconnected from the kernel.";

/** A view with `waiting` set expects news from a thread, and polls on hosts that need it. */
export function connect<Wire extends AnyWire>(
  { model, el, signal }: RenderProps,
  name: string,
  advice = "If it restarted, run the cell again.",
): Link<Wire> {
  const root = h("div", `bw ${name}`);
  const notice = h("p", { class: "bw-notice", role: "alert" });
  const pending = new Map<string, (reply: Reply) => void>();
  const prefix = Math.random().toString(36); // two views of one widget hear each other's replies
  let count = 0;
  let silence: number | undefined;
  let polling = false;
  let viewError: string | undefined;

  function lose(text: string): void {
    set(root, { "data-offline": true });
    // The app has no cells, and answers this event with a notice of its own.
    const unanswered = el.dispatchEvent(new Event("bw-lost", { bubbles: true, cancelable: true }));
    if (unanswered) write(notice, `${text} ${advice}`);
  }

  function clearNotice(): void {
    if (!root.dataset.offline) write(notice, "");
  }

  function reconnected(): void {
    clearTimeout(silence);
    silence = undefined;
    if (root.dataset.offline) write(notice, "");
    set(root, { "data-offline": false });
  }

  function send(type: string, args: unknown = {}): Promise<Reply> {
    const id = prefix + count++;
    return new Promise((resolve) => {
      pending.set(id, resolve);
      try {
        model.send({ id, type, args });
      } catch {
        lose(GONE); // a restarted kernel's channel throws
      }
    });
  }

  model.on("msg:custom", (reply: Reply) => {
    reconnected();
    pending.get(reply.id)?.(reply);
    pending.delete(reply.id);
  });
  model.on("change:_view", reconnected);
  model.on("comm_live_update", () => {
    lose(GONE);
    send("poll"); // a reply takes it back
  });

  const poller = setInterval(async () => {
    if (polling || !model.get("_view").waiting || el.closest(".jp-OutputArea")) return;
    polling = true;
    await send("poll");
    polling = false;
  }, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poller));

  root.onkeydown = shield;
  el.classList.add("bw-host");
  el.append(root);

  return {
    root,
    notice,
    clearNotice,
    async ask(type, ...[args]) {
      clearNotice();
      silence ??= setTimeout(() => root.dataset.offline || lose(SILENT), REPLY_TIMEOUT_MS);
      const reply = await send(type, args);
      if (reply.error) write(notice, reply.error);
      return reply.result;
    },
    watch(draw) {
      const redraw = () => {
        const view = model.get("_view");
        draw(view);
        if (view.viewError || notice.textContent === viewError) write(notice, view.viewError ?? "");
        viewError = view.viewError;
      };
      model.on("change:_view", redraw);
      redraw();
    },
  };
}

/** Keeps plain keys from JupyterLab's shortcuts, and lets Shift+Enter, Ctrl+S and the like by. */
function shield(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const passes = ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
  set(event.target as Element, { "data-lm-suppress-shortcuts": !passes });
  if (!passes) event.stopPropagation();
}
