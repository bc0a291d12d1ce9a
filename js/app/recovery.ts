// A page that slept may have lost its kernel. Loading it again brings back the game.
import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/app";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { h } from "../ui/dom";

export function createRecovery(link: Link<Wire>, { el, signal }: RenderProps): HTMLElement {
  const again = button("Reconnect", () => location.reload());
  const words = h("p", "", "The connection is lost. Your game is saved.");
  const banner = h("div", { class: "bw-card bw-row bw-app-lost", role: "alert" }, words, again);
  banner.hidden = true;
  again.classList.add("bw-primary");
  let checking = false;

  /** Reload if the server answers but has dropped the kernel. A kernel that is slow is waited for. */
  async function check(): Promise<void> {
    if (checking || document.hidden) return;
    checking = true;
    const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    const reply = await fetch(`${config.baseUrl}api/kernels/${config.kernelId}`).catch(() => null);
    checking = false;
    if (reply?.status === 404 || reply?.status === 403) location.reload();
    else if (!reply) banner.hidden = false;
    else link.ask("poll").then(() => banner.toggleAttribute("hidden", true));
  }

  function lost(event: Event): void {
    event.preventDefault();
    if (!banner.hidden) return;
    banner.hidden = false;
    if (document.hasFocus()) check();
  }

  el.addEventListener("bw-lost", lost, { signal });
  document.addEventListener("visibilitychange", check, { signal });
  for (const name of ["online", "pageshow"]) addEventListener(name, check, { signal });
  return banner;
}
