// A label on every square that can be played.
import { h, set, write } from "../ui/dom";
import { PASS, squaresOf } from "./scene";

export interface Value {
  text: string;
  words: string;
  tone: string;
  best: boolean;
}

/**
 * Returns a function that draws `current()`, the values by move, best first. Where pieces move, a
 * piece has its best move's value. Once it is chosen, its targets do.
 */
export function showValues(grid: HTMLElement, current: () => Record<string, Value>): () => void {
  function draw(): void {
    const selected = grid.querySelector<HTMLElement>("[aria-selected]")?.dataset.square;
    const values = new Map(
      Object.entries(current())
        .reverse()
        .map(([move, value]) => {
          const [from, to] = squaresOf(move);
          return [!selected || !to ? from : from === selected ? to : undefined, value];
        }),
    );
    for (const cell of grid.querySelectorAll<HTMLElement>("[data-square]")) {
      const value = values.get(cell.dataset.square);
      const box = cell.querySelector(".bw-value-box");
      set(cell, { title: value?.words });
      if (!value) {
        box?.remove();
        continue;
      }
      const made = () => cell.appendChild(h("span", "bw-value-box", h("span", "bw-move-value")));
      const label = (box ?? made()).firstElementChild as HTMLElement;
      const letters = Math.max(...value.text.split(" ").map((word) => word.length));
      const style = `--bw-letters:${letters}`;
      set(label, { "data-tone": value.tone, "data-best": value.best, "aria-hidden": true, style });
      write(label, value.text);
    }
    const pass = grid.querySelector(".bw-pass");
    if (pass) set(pass, { title: current()[PASS]?.words });
  }
  new MutationObserver(draw).observe(grid, { subtree: true, attributeFilter: ["aria-selected"] });
  return draw;
}
