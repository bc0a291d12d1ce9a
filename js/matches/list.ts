import type { Item, MatchesView, Question, Wire } from "../generated/matches";
import { button, iconButton } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set, titled, write } from "../ui/dom";
import { download } from "../ui/download";
import { CHART, DOWNLOAD, EYE, PLAY } from "../ui/icons";

type How = Wire["requests"]["open"][0]["how"];

const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A game keeps its element while it is on the page, and with it the focus and a typed token. */
export function createList(link: Link<Wire>) {
  const element = h("ul", "bw-matches-list");
  let lines = new Map<string, ReturnType<typeof createLine>>();

  function draw({ items, shown }: MatchesView): void {
    lines = new Map(items.map(({ key }) => [key, lines.get(key) ?? createLine(link, key)]));
    for (const item of items) lines.get(item.key)?.draw(item, shown);
    const wanted = [...lines.values()].map((line) => line.element);
    for (const each of [...element.children]) {
      if (!wanted.includes(each as HTMLLIElement)) each.remove();
    }
    wanted.forEach((each, index) => {
      if (element.children[index] !== each)
        element.insertBefore(each, element.children[index] ?? null);
    });
  }

  /** A game on another page has no line in which to ask a question, so the notice has it. */
  async function resume(key: string): Promise<void> {
    const line = lines.get(key);
    if (line) return line.open("resume");
    const asked = await link.ask("open", { key, how: "resume", token: "", side: "" });
    if (asked) write(link.notice, `${asked.text} Press Resume in the list.`);
  }
  return { element, draw, resume };
}

function createLine(link: Link<Wire>, key: string) {
  const [result, title] = [h("span", "bw-matches-result"), h("b")];
  const [status, details] = [h("p"), h("p", "bw-muted")];
  const question = h("div", { class: "bw-row bw-matches-question", hidden: true });
  const token = h("input", { class: "bw-field", type: "password", "aria-label": "Token" });
  const resume = button("Resume", () => open("resume"), PLAY);
  const review = button("Review", () => open("review"), CHART);
  const replay = button("Replay", () => open("replay"), EYE);
  const save = iconButton("Export", exportGame, DOWNLOAD);
  const remove = iconButton("Delete", () => link.ask("delete", { key }), BIN);
  for (const each of [save, remove]) set(each, { "data-repeats": false });
  const actions = h(
    "div",
    { class: "bw-row", role: "group" },
    resume,
    review,
    replay,
    save,
    remove,
  );
  const words = h("div", "", h("p", "", result, title), status, details);
  const element = h("li", "", words, actions, question);
  token.placeholder = "Token";
  token.onkeyup = (event) => event.key === "Enter" && open("resume");

  async function exportGame(): Promise<void> {
    const file = await link.ask("export", { key });
    if (file) download(file.name, file.text);
  }

  async function open(how: How, side = ""): Promise<void> {
    const asked = await link.ask("open", { key, how, token: token.value, side });
    set(question, { hidden: !asked });
    if (!asked) return question.replaceChildren();
    question.replaceChildren(h("p", { role: "alert" }, asked.text), ...answers(asked));
    if (asked.needs === "token") token.select();
  }

  function answers({ needs, sides }: Question): HTMLElement[] {
    if (needs === "token") return [token, button("Join", () => open("resume"))];
    if (needs === "copy") return [button("Play on here", () => open("copy"))];
    return sides.map((side) => button(`Play ${titled(side)}`, () => open("resume", side)));
  }

  function draw(item: Item, shown: MatchesView["shown"]): void {
    const finished = item.result !== "unfinished";
    const facts = [
      item.side ? `${item.game} as ${titled(item.side)}` : item.game,
      `${item.plies} ${item.plies === 1 ? "move" : "moves"}`,
      ...(item.practice ? ["practice"] : []),
      DATE.format(item.played * 1000),
      ...(item.room ? [`room ${item.room}`] : []),
    ].join(" · ");
    set(result, { "data-result": item.result });
    write(result, titled(item.result));
    write(title, item.title);
    write(status, item.status);
    write(details, facts);
    set(actions, { "aria-label": `${item.title}, ${facts}` });
    set(resume, { hidden: finished });
    set(review, { hidden: !finished });
    for (const [how, each] of Object.entries({ resume, review, replay })) {
      set(each, { "aria-current": shown?.key === key && shown.how === how });
    }
  }
  return { element, draw, open };
}
