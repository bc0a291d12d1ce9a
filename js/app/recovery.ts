// A page that has lost its socket or its kernel loads again, which brings back the visitor's place.
import type { RenderProps } from "@anywidget/types";
import { h } from "../ui/dom";

const CHECK_MS = 2000;
const PATIENCE_MS = 5000;
// The server frees the kernel of an untouched page, which must not take a new one by itself.
const UNTOUCHED_MS = 50 * 60_000;

/** The banner that shows while the server is out of reach. */
export function createRecovery({ el, signal }: RenderProps): HTMLElement {
  const words = "The connection is lost. Reconnecting…";
  const banner = h("p", { class: "bw-card bw-app-lost", role: "alert", hidden: true }, words);
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  let stale = false;
  let checking = false;
  let leaving = false;
  let touched = Date.now();

  async function check(): Promise<void> {
    if (checking || leaving || document.hidden || Date.now() > touched + UNTOUCHED_MS) return;
    checking = true;
    const options = { signal: AbortSignal.timeout(PATIENCE_MS), cache: "no-store" } as const;
    const url = `${config.baseUrl}api/kernels/${config.kernelId}`;
    const reply = await fetch(url, options).catch(() => null);
    const kernel = await reply?.json().catch(() => null);
    checking = false;
    const reached = reply !== null && reply.status < 500;
    banner.hidden = reached;
    // After a change of network, only the server knows that the socket has closed.
    if (reached && !leaving && (stale || !kernel?.connections)) {
      leaving = true;
      location.reload();
    }
  }

  const on = (name: string, listener: () => void) =>
    addEventListener(name, listener, { signal, capture: true });
  on("bw-socket-closed", () => {
    stale = true;
  });
  on("beforeunload", () => {
    leaving = true;
  });
  on("pageshow", () => {
    leaving = false;
  });
  for (const name of ["pointerdown", "keydown", "visibilitychange"]) {
    on(name, () => {
      touched = Date.now();
    });
  }
  for (const name of ["online", "offline", "pageshow", "visibilitychange"]) on(name, check);
  const timer = setInterval(check, CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  // The widgets' own notice speaks of cells.
  el.addEventListener("bw-lost", (event) => event.preventDefault(), { signal });
  return banner;
}
