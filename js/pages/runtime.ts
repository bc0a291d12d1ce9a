// The one worker of a page. Frames of one site find each other, and share it.
import type { Assets, Files, ToWorker } from "./protocol";
import { FILE, keep, storedFiles } from "./storage";

export interface Runtime {
  connect(): MessagePort;
  /** It has the events "error", "unsaved", and "gone" when the frame that runs it is removed. */
  events: EventTarget;
}

type Sharing = Window & { boardwidgetRuntimes?: Map<string, Runtime> };

export function sharedRuntime(assets: Assets): Runtime {
  const name = `${assets.own} ${assets.runtime}`;
  const runtime = find(window.top ?? window, name) ?? start(assets);
  (window as Sharing).boardwidgetRuntimes = new Map([[name, runtime]]);
  runtime.events.addEventListener("gone", () => delete (window as Sharing).boardwidgetRuntimes);
  return runtime;
}

function find(frame: Sharing, name: string): Runtime | undefined {
  try {
    const runtime = frame.boardwidgetRuntimes?.get(name);
    if (runtime) return runtime;
  } catch {
    // It is another site's, but the frames inside it may be ours.
  }
  for (let at = 0; at < frame.length; at++) {
    const runtime = find(frame[at] as Sharing, name);
    if (runtime) return runtime;
  }
}

function start(assets: Assets): Runtime {
  const worker = new Worker(`${assets.own}pages-worker.js`, { type: "module" });
  const events = new EventTarget();
  const send = (message: ToWorker, ...ports: MessagePort[]) => worker.postMessage(message, ports);

  worker.onerror = () => events.dispatchEvent(new Event("error"));
  worker.onmessage = ({ data }) => {
    const files = Object.entries(JSON.parse(data).files as Files);
    const kept = files.map(([name, item]) => keep(FILE + name, item));
    if (kept.includes(false)) events.dispatchEvent(new Event("unsaved"));
  };
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(FILE)) send({ files: { [key.slice(FILE.length)]: newValue } });
  });
  addEventListener("pagehide", ({ persisted }) => {
    if (persisted) return;
    events.dispatchEvent(new Event("gone"));
    worker.terminate();
  });
  send({ assets, files: storedFiles() });

  return {
    events,
    connect() {
      const { port1, port2 } = new MessageChannel();
      send({}, port2);
      return port1;
    },
  };
}
