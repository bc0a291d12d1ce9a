// A published page. boardwidget/pages/document.py writes its HTML.
import { fitFrame } from "./frame";
import type { Assets, Published } from "./protocol";
import { sharedRuntime } from "./runtime";
import { showScreen } from "./screen";

function show(page: { assets: Assets; screens: Published[] }): void {
  const absolute = (address: string) => new URL(address, location.href).href;
  const assets = { own: absolute(page.assets.own), runtime: absolute(page.assets.runtime) };
  const runtime = sharedRuntime(assets);
  // The timer never fires if this frame is leaving too.
  runtime.events.addEventListener("gone", () => setTimeout(() => location.reload(), 100));
  document.querySelectorAll<HTMLElement>(".bw-screen").forEach((section, at) => {
    const screen = page.screens[at];
    if (screen) showScreen(section, screen, assets, runtime);
  });
}

fitFrame();
if (document.documentElement.dataset.state === "loading") {
  show(JSON.parse(document.getElementById("bw-page")?.textContent ?? ""));
}
