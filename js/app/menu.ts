// The first screen.
import type { Part } from "../board/part";
import type { AppView, Wire } from "../generated/app";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { type Attributes, h, set, write } from "../ui/dom";
import * as icons from "../ui/icons";

type Mode = NonNullable<AppView["mode"]>;

const field = (attributes: Attributes) => h("input", { class: "bw-field", ...attributes });
const labelled = (text: string, input: HTMLElement) => h("label", "", h("span", "", text), input);

export function createMenu(link: Link<Wire>): Part<AppView> {
  let now: AppView;
  let game: AppView["game"];
  let asking = false; // for a name, on the way to a friend's game
  let busy = false;

  async function once(request: () => Promise<unknown>): Promise<void> {
    if (busy) return;
    busy = true;
    await request();
    busy = false;
  }

  const start = (mode: Mode) => () =>
    once(() => link.ask("start", { mode, game, level: Number(level.value), name: name.value }));
  const join = () =>
    once(() => link.ask("join", { id: now.invited || id.value, name: name.value }));

  function choice(label: string, press: () => void, path?: string, primary = false): HTMLElement {
    const each = button(label, press, path);
    each.classList.toggle("bw-primary", primary);
    return each;
  }

  function ask(on: boolean): void {
    asking = on;
    link.clearNotice();
    if (!on && now.invited) link.ask("decline");
    draw(now);
    (on ? name : friend).focus();
  }

  const games = h("div", { class: "bw-app-games", role: "group", "aria-label": "Game" });
  const level = h("select", { class: "bw-field", "aria-label": "The computer's level" });
  const resume = choice("Continue", () => once(() => link.ask("continue")), icons.PLAY, true);
  const friend = choice("Play a friend", () => ask(true), icons.GLOBE);
  const ways = h(
    "div",
    "bw-app-ways",
    resume,
    h("div", "bw-app-pair", choice("Play the computer", start("computer"), icons.TREE), level),
    choice("Pass and play", start("pass"), icons.UNDO),
    friend,
    choice("Learn", start("learn"), icons.BOOK),
    h(
      "div",
      "bw-app-pair bw-app-more",
      choice("Puzzles", start("puzzles"), icons.BULB),
      choice("My games", start("games"), icons.CHART),
    ),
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
  const back = choice("Back", () => ask(false), icons.BACK);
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
  name.onkeydown = ({ key }) => void (key === "Enter" && now.invited && join());
  const note = h("p", "bw-notice");

  function build(view: AppView): void {
    ({ game } = view);
    name.value = view.name;
    for (let each = 1; each <= view.levels; each++)
      level.add(new Option(`Level ${each}`, `${each}`));
    level.value = `${view.level}`;
    for (const { name, title, picture } of view.games) {
      const card = button(title, () => {
        game = name;
        draw(now);
      });
      set(card, { "data-game": name });
      card.prepend(h("img", { src: picture, alt: "" }));
      games.append(card);
    }
  }

  function draw(view: AppView): void {
    if (!now) build(view);
    if (!view.atMenu) asking = false;
    now = view;
    const { invited } = view;
    for (const card of games.children as Iterable<HTMLElement>) {
      set(card, { "aria-pressed": `${card.dataset.game === game}` });
    }
    write(invitation, invited ? `You are invited to room ${invited}.` : "");
    write(note, view.note);
    const hidden = new Map<HTMLElement, unknown>([
      [games, invited],
      [ways, asking || invited],
      [form, !(asking || invited)],
      [resume, !view.mode || view.mode === "games"],
      [invitation, !invited],
      [accept, !invited],
      [invite, invited],
      [byId, invited],
    ]);
    for (const [each, hide] of hidden) each.hidden = Boolean(hide);
  }

  const heading = h("h1", "", "Two small, deep games");
  return { el: h("div", "bw-app-menu", heading, games, note, link.notice, ways, form), draw };
}
