import type { RenderProps } from "@anywidget/types";
import { button, enable, iconButton } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { download } from "../ui/download";
import { BACK, CHART, DOWNLOAD, FORWARD, GLOBE, PLAY } from "../ui/icons";
import { connect } from "../ui/link";

/** Written by boardwidget/widgets/matches.py. */
interface View {
  rows: Row[];
  total: number;
  chosen: [index: number, how: string] | null;
}

interface Row {
  index: number;
  played: string;
  id: string;
  game: string;
  players: [string | null, string | null];
  plies: number;
  status: string;
  finished: boolean;
}

function render(props: RenderProps): void {
  const { model, host, signal } = props;
  const link = connect<View>(props, "bw-matches");
  const range = h("p", { class: "bw-muted", role: "status" });
  const newer = iconButton("Newer matches", () => link.ask("turn", { pages: -1 }), BACK);
  const older = iconButton("Older matches", () => link.ask("turn", { pages: 1 }), FORWARD);
  const list = h("ul");
  const stage = h("section");
  const header = h("div", "bw-row", h("b", "", "Online matches"), range, newer, older);
  link.root.append(h("div", "bw-card", header, list, link.notice), stage);

  async function save(index: number): Promise<void> {
    const file = await link.ask<{ name: string; text: string }>("export", { index });
    if (file) download(file.name, file.text);
  }

  function item({ index, played, id, game, players, plies, status, finished }: Row): HTMLElement {
    function opener(label: string, path: string, possible = true): HTMLElement {
      const how = label.toLowerCase();
      const element = button(label, () => link.ask("open", { index, how }), path);
      set(element, { "data-opens": `${index},${how}` });
      enable(element, possible);
      return element;
    }

    const name = (text: string | null) => h("bdi", "", text ?? "nobody");
    const length = `${plies} ${plies === 1 ? "move" : "moves"}`;
    return h(
      "li",
      "",
      h(
        "div",
        "",
        h("p", "", h("b", "", name(players[0]), " v ", name(players[1]))),
        h("p", "", finished ? status : `Unfinished. ${status}`),
        h("p", "bw-muted", [game, length, played, `room ${id}`].join(" · ")),
      ),
      h(
        "div",
        { class: "bw-row", role: "group", "aria-label": `${game}, ${played}, room ${id}` },
        opener("Replay", PLAY, plies > 0),
        finished ? opener("Review", CHART, plies > 0) : opener("Resume", GLOBE),
        button("Export", () => save(index), DOWNLOAD),
      ),
    );
  }

  let drawn = "";
  link.watch(({ rows, total, chosen }) => {
    const first = rows[0]?.index ?? 0;
    const last = first + rows.length;
    write(range, total ? `${first + 1}–${last} of ${total}` : "None yet. Try bw.host().");
    enable(newer, first > 0);
    enable(older, last < total);
    for (const each of [newer, older]) set(each, { hidden: rows.length === total });
    if (drawn !== JSON.stringify(rows)) list.replaceChildren(...rows.map(item)); // keeps the focus
    drawn = JSON.stringify(rows);
    for (const each of list.querySelectorAll<HTMLElement>("[data-opens]")) {
      set(each, { "aria-pressed": `${each.dataset.opens === `${chosen}`}` });
    }
  });

  let life = new AbortController();
  async function show(): Promise<void> {
    life.abort();
    life = new AbortController();
    const [reference, el, alive] = [model.get("_shown"), h("div"), life.signal];
    stage.replaceChildren(el);
    if (reference) await (await host.getWidget(reference)).render({ el, signal: alive });
  }
  model.on("change:_shown", () => show().then(() => stage.scrollIntoView({ block: "nearest" })));
  signal.addEventListener("abort", () => life.abort());
  show();
}

export default { render };
