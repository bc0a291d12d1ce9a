// The selected position, large: each move's value as a heat map, the best line, and a bar.
import { piece } from "../grid/piece";
import { h, named, set, write } from "../ui/dom";
import { prunedWord, valueTag } from "./card";
import type { Outline } from "./outline";
import { sideOf, squareName } from "./thumbnail";
import { type Branch, below, type Card, type Frame, type Search, winner } from "./view";

const NUMBERED = 5; // more badges than this hide the values

export interface Position {
  el: HTMLElement;
  draw(outline: Outline, search: Search, ending?: Frame["ending"]): void;
}

export function createPosition(): Position {
  const trail = h("div", { class: "bwi-moves", role: "group", "aria-label": "The way here" });
  const fill = h("div");
  const bar = h("div", { class: "bwi-bar", role: "img" }, fill);
  const reading = h("div", "bwi-reading");
  const board = h("div", { class: "bwi-board", role: "group" });
  const line = h("div", { class: "bwi-moves", role: "group", "aria-label": "Best line" });
  const about = h("p", "bwi-about");
  const el = h(
    "div",
    "bwi-position",
    h("div", "bwi-large", reading, bar, board),
    h("div", "bwi-words", trail, about, line),
  );

  // The squares are one stop for Tab, and the arrows go on from there.
  board.onkeydown = (event) => {
    const size = Math.sqrt(board.children.length);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
    if (!step) return;
    event.preventDefault();
    const squares = [...board.children];
    let at = squares.indexOf(event.target as Element) + step;
    while (squares[at] instanceof HTMLDivElement) at += step;
    (squares[at] as HTMLElement | undefined)?.focus();
  };

  function draw(outline: Outline, search: Search, ending?: Frame["ending"]): void {
    const { path } = outline;
    const [card, branch] = [outline.card(path), outline.branch(path)];
    if (!card || branch?.withheld !== 0) return; // it is on its way
    const hadFocus = el.matches(":focus-within");
    const { size, sides, side } = search;

    const chance = branch.chance ?? 0.5;
    const calibrated = (search.kind === "engine" && !search.solved) || search.kind === "mcts";
    const percent = calibrated && card.look === "exact" && `${Math.round(100 * chance)}% to win`;
    reading.replaceChildren(
      h("span", "", piece(search.shapes, side), h("b", "", sides[side]), valueTag(card, search)),
      h("span", "bw-muted", percent),
    );
    fill.style.width = `${100 * chance}%`;
    set(bar, {
      "data-for": side,
      "data-look": card.look,
      "aria-label": `Evaluation for ${sides[side]}: ${card.value || "none"}`,
    });

    const squares: HTMLElement[] = [];
    for (let rank = size - 1; rank >= 0; rank--) {
      for (let file = 0; file < size; file++) {
        const name = squareName(file * size + rank, size);
        const cell = (ending ?? card).cells[file * size + rank] ?? ".";
        const square = ending ? h("div") : candidate(name, branch, outline, search);
        if (cell !== ".") square.prepend(piece(search.shapes, sideOf(cell)));
        set(square, {
          "data-at": name,
          "data-old": cell > "1",
          "data-last": !ending && name === card.move,
          "data-winning": (ending ?? branch).winning.includes(name),
          "data-rank": !file && rank + 1,
          "data-file": !rank && name[0],
        });
        squares.push(square);
      }
    }
    board.style.setProperty("--size", `${size}`);
    board.replaceChildren(...squares);
    const stop = board.querySelector("button[data-best]") ?? board.querySelector("button");
    if (stop) set(stop, { tabindex: 0 });
    set(board, {
      "aria-label": `The value of each move ${path ? `after ${path}` : "at the root"}`,
    });

    const moves = path ? path.split(" ") : [];
    const back = (count: number) => () => outline.select(moves.slice(0, count).join(" "));
    trail.replaceChildren(
      ...["root", ...moves].map((move, count) => chip(back(count), count === moves.length, move)),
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
    const pruned = outline.selected.endsWith("#pruned");
    const listed = `${branch.why}\n${branch.pruned.join(" ")}`;
    write(
      about,
      ending ? "The board shows where the playout ended." : pruned ? listed : branch.about,
    );
    if (hadFocus) ((stop ?? trail.lastChild) as HTMLElement).focus({ preventScroll: true });
  }

  return { el, draw };
}

const badge = (index: number, mover: number) =>
  h("span", { class: "bwi-badge", "data-winner": mover }, `${index + 1}`);

function chip(press: () => void, current: boolean, ...content: (Node | string)[]): HTMLElement {
  const element = h("button", { type: "button", "aria-current": current }, ...content);
  element.onclick = press;
  return element;
}

/** A square: a button if the search has something to say about the move to it. */
function candidate(name: string, branch: Branch, outline: Outline, search: Search): HTMLElement {
  const card = branch.children.find(({ move }) => move === name);
  const pruned = branch.pruned.includes(name);
  const square = card || pruned ? h("button", { type: "button", tabindex: -1 }) : h("div");
  const { path } = outline;
  if (card) {
    set(square, {
      "data-look": card.look,
      "data-winner": winner(card, search),
      "data-best": card.best,
    });
    square.style.setProperty("--heat", `${card.heat ?? 0}`);
    const long = branch.children.some(({ look, value }) => look === "bound" && value.length > 5);
    const label = [name, card.value, card.best && "best"].filter(Boolean).join(", ");
    square.append(...named(figures(card, long), label));
    square.onclick = () => outline.select(below(path, name), true);
  } else if (pruned) {
    set(square, { "aria-label": `${name}, ${prunedWord(search)}`, "data-look": "pruned" });
    square.onclick = () => outline.select(`${path}#pruned`);
  }
  const badges = branch.line
    .slice(0, NUMBERED)
    .flatMap(([move, mover], index) => (move === name ? [badge(index, mover)] : []));
  if (badges.length)
    square.append(h("span", { class: "bwi-badges", "aria-hidden": true }, ...badges));
  return square;
}

/** A value as a square has room for it. */
function figures({ value, visits }: Card, stacked: boolean): HTMLElement[] {
  const [main = "", distance] = value.split(" in ");
  if (distance || value === "draw") {
    return [h("span", "bwi-proof", h("b", "", main), h("small", "", distance && `in ${distance}`))];
  }
  const [number, sign = ""] = main.split(" ").reverse();
  const under = visits !== undefined && `×${visits}`;
  const figure = h("b", "", (stacked ? "" : sign) + number || "·");
  return [h("small", "", stacked && sign), figure, h("small", "", under)];
}
