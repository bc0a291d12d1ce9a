// The app as a static site: installs the service worker, and says when play needs no network.
// boardwidget/pages/site/build.py writes its page.
import { h, write } from "../ui/dom";

const UNSAVED = "This is not saved for play with no network. Reload to try again.";

const script = document.querySelector<HTMLElement>("script[data-worker]");
const screen = document.querySelector(".bw-screen") as HTMLElement;
const line = h("p", { class: "bw-site-offline", role: "status" });
screen.lastElementChild?.append(line);

let touched = false;
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => (touched = true), { capture: true, once: true });
}

/** Resolves once Python has loaded or failed to. What it fetched is then in the browser's cache. */
function settled(): Promise<void> {
  return new Promise((resolve) => {
    const check = () => ["live", "failed"].includes(screen.dataset.state ?? "") && resolve();
    new MutationObserver(check).observe(screen, { attributeFilter: ["data-state"] });
    check();
  });
}

async function install(workers: ServiceWorkerContainer): Promise<void> {
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload(); // a newer site has replaced this one's files
    controlled = true;
  });
  workers.ready.then(() => write(line, "Ready to play with no network."));
  if (!controlled) await settled();

  const registration = await workers.register(script?.dataset.worker ?? "");
  function follow(): void {
    const { installing, waiting, active } = registration;
    // A newer site waits for the next visit, rather than interrupt someone who has begun.
    if (!touched) waiting?.postMessage("take over");
    if (installing) installing.onstatechange = follow;
    const saving = (installing ?? waiting)?.state ?? "redundant";
    if (!active) write(line, saving === "redundant" ? UNSAVED : "Saving for play with no network…");
  }
  registration.onupdatefound = follow;
  follow();
}

if (navigator.serviceWorker) {
  install(navigator.serviceWorker).catch(() => {
    if (!navigator.serviceWorker.controller) write(line, UNSAVED);
  });
} else if (!isSecureContext) {
  write(line, "Play with no network needs an address that starts with https.");
}
// Browsers keep an installed app's games when space runs low, if it asks.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
