// Hosting, joining and watching without code.
import type { Part } from "../board/part";
import type { LobbyView, Wire } from "../generated/room";
import { button, enable } from "../ui/button";
import type { Link } from "../ui/connection";
import { type Attributes, h, set, titled, write } from "../ui/dom";

type Way = Wire["requests"]["enter"][0]["how"];

const field = (attributes: Attributes) =>
  h("input", { class: "bw-field", autocomplete: "off", spellcheck: "false", ...attributes });
const labelled = (text: string, input: HTMLElement) => h("label", "", h("span", "", text), input);

export function createLobby(link: Link<Wire>): Part<LobbyView> {
  const name = field({ maxlength: 40, dir: "auto", placeholder: "Optional" });
  const id = field({ class: "bw-field bw-id-field", dir: "ltr", placeholder: "0000" });
  const server = field({ dir: "ltr" });
  const token = field({ type: "password", placeholder: "Optional" });
  const choice = h("div", { class: "bw-row", hidden: true });

  async function enter(how: Way, side = ""): Promise<void> {
    if ((how === "join" || how === "watch") && !id.value.trim()) {
      write(link.notice, "Type the room's four digits first.");
      id.focus();
      return;
    }
    const typed = { id: id.value, name: name.value, server: server.value, token: token.value };
    for (const each of ways) enable(each, false);
    const reply = await link.ask("enter", { how, side, ...typed });
    for (const each of ways) enable(each, true);
    const sides = (reply?.sides ?? []).map((it) => button(titled(it), () => enter(how, it)));
    choice.replaceChildren(h("p", "", reply?.text), ...sides);
    set(choice, { hidden: !sides.length });
    sides[0]?.focus();
  }

  const host = button("Host a room", () => enter("host"));
  const join = button("Join", () => enter("join"));
  const watch = button("Watch", () => enter("watch"));
  const onwards = button("Host from this position", () => enter("continue"));
  const ways = [host, onwards, join, watch];
  host.classList.add("bw-primary");
  id.addEventListener("keydown", (event) => event.key === "Enter" && join.click());

  const help = h("p", "bw-muted");
  const relay = h(
    "details",
    "",
    h("summary", "", "Relay"),
    h("div", "bw-row", labelled("Address", server), labelled("Token", token)),
  );
  const hosting = h("div", "bw-row", host, onwards);
  const joining = h("div", "bw-row", labelled("Room ID", id), join, watch);
  const ask = h("div", "bw-ways", labelled("Your name", name), hosting, joining);
  const form = h("div", "bw-stack", ask, choice, relay);
  let filled = "";

  return {
    el: h("div", "bw-stack", h("b", "", "Play online"), help, form),
    draw(lobby) {
      const { game, replaces, left, impossible } = lobby;
      const what = left
        ? `You left room ${left}. Your seat is kept: press Join to go back.`
        : `Host ${game} and tell your opponent the room's ID, or enter theirs.`;
      write(help, impossible || what + (replaces ? " It replaces the game on this board." : ""));
      if (left !== filled) id.value = filled = left;
      set(form, { hidden: Boolean(impossible) });
      set(onwards, { hidden: !lobby.unfinished });
      set(relay, { hidden: lobby.relay === "fixed" });
      set(server, { placeholder: lobby.relay === "set" ? "Already set" : "ws://host:8765" });
    },
  };
}
