// Hosting, joining and watching without code.
import { button, enable } from "../ui/button";
import { type Attributes, h, set, titled, write } from "../ui/dom";
import type { Link } from "../ui/link";
import type { Lobby, Part, View } from "./view";

const field = (attributes: Attributes) =>
  h("input", { class: "bw-field", autocomplete: "off", spellcheck: "false", ...attributes });
const labelled = (text: string, input: HTMLElement) => h("label", "", h("span", "", text), input);

export function createLobby(link: Link<View>): Part<Lobby> {
  const name = field({ maxlength: 40, dir: "auto", placeholder: "Optional" });
  const id = field({ class: "bw-field bw-id-field", dir: "ltr", placeholder: "0000" });
  const server = field({ dir: "ltr" });
  const token = field({ type: "password", placeholder: "Optional" });
  const choice = h("div", { class: "bw-row", hidden: true });

  async function enter(how: string, side = ""): Promise<void> {
    if (how !== "host" && !id.value.trim()) {
      write(link.notice, "Type the room's four digits first.");
      id.focus();
      return;
    }
    const typed = { id: id.value, name: name.value, server: server.value, token: token.value };
    for (const each of ways) enable(each, false);
    const reply = await link.ask<{ sides?: string[] }>("enter", { how, side, ...typed });
    for (const each of ways) enable(each, true);
    const sides = (reply?.sides ?? []).map((it) => button(titled(it), () => enter(how, it)));
    choice.replaceChildren(h("p", "", "Both seats are yours. Which one?"), ...sides);
    set(choice, { hidden: !sides.length });
    sides[0]?.focus();
  }

  const host = button("Host a room", () => enter("host"));
  const join = button("Join", () => enter("join"));
  const watch = button("Watch", () => enter("watch"));
  const ways = [host, join, watch];
  host.classList.add("bw-primary");
  id.addEventListener("keydown", (event) => event.key === "Enter" && join.click());

  const help = h("p", "bw-muted");
  const form = h(
    "div",
    "bw-stack",
    h(
      "div",
      "bw-ways",
      labelled("Your name", name),
      host,
      h("div", "bw-row", labelled("Room ID", id), join, watch),
    ),
    choice,
    h(
      "details",
      "",
      h("summary", "", "Play through a relay"),
      h("div", "bw-row", labelled("Relay", server), labelled("Token", token)),
    ),
  );

  return {
    el: h("div", "bw-stack", h("b", "", "Play online"), help, form),
    draw({ game, relay, replaces, impossible }) {
      const what = `Host ${game} and tell your opponent the room's ID, or enter theirs.`;
      write(help, impossible || what + (replaces ? " It replaces the game on this board." : ""));
      set(form, { hidden: Boolean(impossible) });
      set(server, { placeholder: relay ? "Already set for you" : "ws://host:8765" });
    },
  };
}
