// The playing surface: it shows scenes in order, animating each move between two of them.
import { h, set, svg, write } from "../ui/dom";
import { buildCells, type Cells, drawCells, drawHands, type Hands } from "./cells";
import { listen } from "./input";
import { animate } from "./motion";
import { drawOverlay } from "./overlay";
import type { Scene } from "./scene";

export interface Grid {
  el: HTMLElement;
  /** Each side's pieces in hand, for the widget to place. Pushed-off pieces travel to them. */
  hands: Hands;
  /** Shows `scene` after those before it, and calls `shown` at that moment. */
  show(scene: Scene, shown?: () => void): void;
  /** The person has acted: catch up now, and do not make the result wait for an animation. */
  hurry(): void;
}

const MAX_BACKLOG = 12;

export function createGrid(label: string, pick?: (square: string) => void): Grid {
  const table = h("div", { role: "grid", "aria-label": label });
  const overlay = svg("svg", { class: "bw-overlay", "aria-hidden": true });
  const story = h("p", { class: "bw-unseen", "aria-live": "polite" });
  const el = h("div", { class: "bw-grid", dir: "ltr" }, table, overlay, story);
  const hand = () => h("span", { class: "bw-hand", role: "img" });
  const hands: Hands = [hand(), hand()];

  const queue: { scene: Scene; shown?: () => void }[] = [];
  let cells: Cells = new Map();
  let current: Scene | undefined;
  let running: Animation[] = [];
  let pointed: string | null = null;
  let hurried = false;

  function draw(scene: Scene): void {
    if (scene.size !== current?.size || `${scene.shapes}` !== `${current.shapes}`) {
      cells = buildCells(table, scene.size);
      for (const each of hands) each.replaceChildren();
    }
    if (scene.id !== current?.id) write(story, scene.last?.story ?? "");
    current = scene;
    set(el, { "data-decided": scene.winning.length > 0 });
    drawCells(cells, scene);
    drawHands(hands, scene);
    drawOverlay(overlay, scene, pointed);
  }

  function advance(): void {
    for (let next = queue[0]; next; next = queue[0]) {
      const { scene, shown } = next;
      const before = current;
      if (running.length && scene.id !== before?.id) break;
      queue.shift();
      draw(scene);
      shown?.();
      if (scene.id === before?.id || !before || scene.last?.from !== before.id) continue;
      const started = animate(cells, hands, before, scene.last);
      running = started;
      Promise.allSettled(started.map((animation) => animation.finished)).then(() => {
        if (running === started) running = [];
        advance();
      });
    }
    // One waiting move, such as a program's reply, is no reason to rush.
    if (queue.length > 1) for (const each of running) each.playbackRate = 1 + queue.length;
  }

  function catchUp(): void {
    for (const animation of running) animation.finish();
    running = [];
    queue.splice(0, queue.length - 1);
    advance();
  }

  function hurry(): void {
    hurried = true;
    if (queue.length) catchUp();
  }

  listen(table, {
    point(square) {
      if (square === pointed) return;
      pointed = square;
      if (current) drawOverlay(overlay, current, pointed);
    },
    pick(square) {
      pick?.(square);
      hurry();
    },
  });

  return {
    el,
    hands,
    hurry,
    show(scene, shown) {
      if (queue.at(-1)?.scene.id === scene.id) queue.pop();
      queue.push({ scene, shown });
      const moved = scene.id !== current?.id;
      if (moved && (hurried || queue.length > MAX_BACKLOG)) {
        hurried = false;
        catchUp();
      } else advance();
    },
  };
}
