// The selected position, large: each move's value as a heat map, the best line, and a bar.
import { piece } from "../grid/piece";
import { squaresOf } from "../grid/scene";
import { h, set, write } from "../ui/dom";
import { valueTag } from "./card";
import { badge, candidate, ranked, showing } from "./heat";
import type { Outline } from "./outline";
import { sideOf, squareName } from "./thumbnail";
import { below, type Frame, type SearchView } from "./view";

export interface Position {
  el: HTMLElement;
  draw(outline: Outline, search: SearchView, ending?: Frame["ending"]): void;
}

export function createPosition(): Position {
  const trail = h("div", { class: "bwi-moves", role: "group", "aria-label": "The way here" });
  const fill = h("div");
  const bar = h("div", { class: "bwi-bar", role: "img" }, fill);
  const reading = h("div", "bwi-reading");
  const board = h("div", { class: "bwi-board", role: "group" });
  const line = h("div", { class: "bwi-moves", role: "group", "aria-label": "Best line" });
  const listed = h("div", { class: "bwi-moves bwi-listed", role: "group", "aria-label": "Moves" });
  let files = 0;
  let chosen = ""; // the label of a heat map
  const caption = h("p", "bw-muted bwi-caption");
  const choices = h("div", { class: "bwi-moves", role: "group", "aria-label": "The board shows" });
  const about = h("p", "bwi-about");
  const el = h(
    "div",
    "bwi-position",
    h("div", "bwi-large", reading, bar, board),
    h("div", "bwi-words", choices, caption, trail, about, line, listed),
  );

  // The squares are one stop for Tab, and the arrows go on from there.
  board.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -files, ArrowDown: files }[event.key];
    if (!step) return;
    event.preventDefault();
    const squares = [...board.children];
    let at = squares.indexOf(event.target as Element) + step;
    while (squares[at] instanceof HTMLDivElement) at += step;
    (squares[at] as HTMLElement | undefined)?.focus();
  };

  function draw(outline: Outline, search: SearchView, ending?: Frame["ending"]): void {
    const { path } = outline;
    const [card, branch] = [outline.card(path), outline.branch(path)];
    if (!card || branch?.withheld !== 0) return; // it is on its way
    const hadFocus = el.matches(":focus-within");
    const switching = choices.matches(":focus-within");
    const { ranks, sides, side, chequered } = search;
    files = search.files;

    const { heatMaps } = search;
    const [label, shown = [], meaning = ""] =
      heatMaps.find(([name]) => name === chosen) ?? heatMaps[0] ?? [];
    const choose = (name: string) => () => {
      chosen = name;
      draw(outline, search, ending);
    };
    choices.replaceChildren(
      h("span", "bw-muted", "Show"),
      ...heatMaps.map(([name]) => chip(choose(name), name === label, name)),
    );
    set(choices, { hidden: heatMaps.length < 2 || !files });
    write(caption, meaning);
    set(caption, { hidden: !meaning || !files });

    const [chance, odds] = branch.bar;
    reading.replaceChildren(
      h("span", "", piece(search.shapes, side), h("b", "", sides[side]), valueTag(card, search)),
      h("span", "bw-muted", odds),
    );
    fill.style.width = `${100 * chance}%`;
    set(bar, {
      "data-for": side,
      "data-look": card.look,
      "aria-label": `Evaluation for ${sides[side]}: ${card.value || "none"}`,
    });

    const moves = ranked(branch, card, search);
    const squares: HTMLElement[] = [];
    for (let rank = ranks - 1; rank >= 0; rank--) {
      for (let file = 0; file < files; file++) {
        const name = squareName(file * ranks + rank, ranks);
        const cell = (ending ?? card).cells[file * ranks + rank] ?? ".";
        const square = ending ? h("div") : candidate(name, moves, branch, outline, search, shown);
        if (cell !== ".") square.prepend(piece(search.shapes, sideOf(cell)));
        set(square, {
          "data-at": name,
          "data-old": cell > "1",
          "data-last": !ending && squaresOf(card.move).includes(name),
          "data-dark": (file + rank) % 2 === 0,
          "data-winning": (ending ?? branch).winning.includes(name),
          "data-rank": !file && rank + 1,
          "data-file": !rank && name[0],
        });
        squares.push(square);
      }
    }
    board.style.cssText = `--files:${files};--ranks:${ranks}`;
    board.replaceChildren(...squares);
    const stop = board.querySelector("button[data-best]") ?? board.querySelector("button");
    if (stop) set(stop, { tabindex: 0 });
    set(board, {
      hidden: !files,
      "data-chequered": chequered,
      "data-figures": shown.length > 0,
      "aria-label": `The value of each move ${path ? `after ${path}` : "at the root"}`,
    });

    const way = path ? path.split(" ") : [];
    const back = (count: number) => () => outline.select(way.slice(0, count).join(" "));
    trail.replaceChildren(
      ...["root", ...way].map((move, count) => chip(back(count), count === way.length, move)),
    );
    const ahead = branch.line.map(([move]) => move);
    line.replaceChildren(
      h("span", "bw-muted", "Best line"),
      ...branch.line.map(([move, mover], index) =>
        chip(
          () => outline.follow(path, ahead.slice(0, index + 1)),
          false,
          badge(index, mover),
          move,
        ),
      ),
    );
    set(line, { hidden: !ahead.length });
    // A pass has no square, and moves of two squares share theirs.
    const others = moves.filter(({ move }) => !files || squaresOf(move).length !== 1);
    listed.replaceChildren(
      h("span", "bw-muted", "Moves"),
      ...others.map((each) =>
        chip(
          () => outline.select(below(path, each.move), true),
          false,
          each.move,
          valueTag(showing(each, shown), search),
        ),
      ),
    );
    set(listed, { hidden: !others.length });
    const pruned = outline.selected.endsWith("#pruned");
    const skipped = `${branch.why}\n${branch.pruned.join(" ")}`;
    write(
      about,
      ending ? "The board shows where the playout ended." : pruned ? skipped : branch.about,
    );
    const focus = switching ? choices.querySelector("[aria-current]") : stop;
    if (hadFocus) ((focus ?? trail.lastChild) as HTMLElement).focus({ preventScroll: true });
  }

  return { el, draw };
}

function chip(press: () => void, current: boolean, ...content: (Node | string)[]): HTMLElement {
  const element = h("button", { type: "button", "aria-current": current }, ...content);
  element.onclick = press;
  return element;
}
