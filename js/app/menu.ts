// The first screen.
import type { Part } from "../board/part";
import type { AppView, Wire } from "../generated/app";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { type Attributes, h, set, write } from "../ui/dom";
import * as icons from "../ui/icons";

type Mode = Wire["requests"]["start"][0]["mode"];

const field = (attributes: Attributes) => h("input", { class: "bw-field", ...attributes });
const labelled = (text: string, input: HTMLElement) => h("label", "", h("span", "", text), input);

export function createMenu(link: Link<Wire>): Part<AppView> {
  let now: AppView;
  let busy = false;

  async function once(request: () => Promise<unknown>): Promise<void> {
    if (busy) return;
    busy = true;
    await request();
    busy = false;
  }

  const choose = (game = now.game) =>
    link.ask("choose", { game, level: Number(level.value), name: name.value });
  const start = (mode: Mode) => () => once(() => link.ask("start", { mode }));
  const join = () => once(() => link.ask("join", { id: now.invited || id.value }));
  const go = (to: AppView["screen"]) => () => link.ask("go", { to });

  function choice(label: string, press: () => void, path?: string, primary = false): HTMLElement {
    const each = button(label, press, path);
    each.classList.toggle("bw-primary", primary);
    return each;
  }

  const games = h("div", { class: "bw-app-games", role: "group", "aria-label": "Game" });
  const level = h("select", { class: "bw-field", "aria-label": "The computer's level" });
  const resume = choice("Continue", go("page"), icons.PLAY, true);
  const friend = choice("Play a friend", go("friend"), icons.GLOBE);
  const puzzles = choice("Puzzles", start("puzzles"), icons.BULB);
  const saved = choice("My games", start("games"), icons.CHART);
  const ways = h(
    "div",
    "bw-app-ways",
    resume,
    h("div", "bw-app-pair", choice("Play the computer", start("computer"), icons.TREE), level),
    choice("Pass and play", start("pass"), icons.UNDO),
    friend,
    choice("Learn", start("learn"), icons.BOOK),
    h("div", "bw-app-more", puzzles, saved),
  );

  const name = field({ maxlength: 40, dir: "auto", autocomplete: "nickname" });
  const id = field({ inputmode: "numeric", placeholder: "0000", autocomplete: "off", dir: "ltr" });
  const invitation = h("p", "bw-app-invitation");
  const invite = choice("Invite a friend", start("friend"), icons.PLUS, true);
  const accept = choice("Play", join, icons.PLAY, true);
  const byId = h(
    "div",
    "bw-app-pair",
    labelled("Or a friend's four digits", id),
    choice("Join", join),
  );
  const back = choice("Back", go("menu"), icons.BACK);
  const form = h(
    "div",
    "bw-app-ways",
    invitation,
    labelled("Your name", name),
    invite,
    accept,
    byId,
    back,
  );
  id.onkeydown = ({ key }) => void (key === "Enter" && join());
  name.onkeydown = ({ key }) => {
    if (key === "Enter") (now.invited || id.value.trim() ? join : start("friend"))();
  };
  name.oninput = level.onchange = () => choose();
  const note = h("p", "bw-notice");

  function build(view: AppView): void {
    name.value = view.name;
    for (const { name, title, picture, example } of view.games) {
      const card = button(title, () => choose(name));
      set(card, { "data-game": name, "data-example": example });
      card.prepend(h("img", { src: picture, alt: "" }));
      games.append(card);
    }
  }

  function draw(view: AppView): void {
    if (!now) build(view);
    const arrived = now && now.screen !== view.screen;
    const changed = view.game !== now?.game || view.level !== now.level;
    now = view;
    const { invited, game } = view;
    const asking = view.screen === "friend";
    const chosen = view.games.find(({ name }) => name === game);
    if (changed) {
      const numbers = Array.from({ length: chosen?.levels ?? 0 }, (_, index) => index + 1);
      level.replaceChildren(...numbers.map((each) => new Option(`Level ${each}`, `${each}`)));
      level.value = `${view.level}`;
    }
    for (const card of games.children as Iterable<HTMLElement>) {
      set(card, { "aria-pressed": `${card.dataset.game === game}` });
    }
    write(invitation, invited ? `You are invited to room ${invited}.` : "");
    write(note, view.note);
    const hidden = new Map<HTMLElement, unknown>([
      [games, invited],
      [ways, asking],
      [form, !asking],
      [resume, !view.canContinue],
      [friend, !view.hasServer],
      [saved, !view.hasServer],
      [puzzles, !chosen?.hasPuzzles],
      [invitation, !invited],
      [accept, !invited],
      [invite, invited],
      [byId, invited],
    ]);
    for (const [each, hide] of hidden) each.hidden = Boolean(hide);
    if (arrived) link.clearNotice();
    if (arrived && asking) name.focus();
  }

  const heading = h("h1", "", "Small, deep games");
  return { el: h("div", "bw-app-menu", heading, games, note, link.notice, ways, form), draw };
}
