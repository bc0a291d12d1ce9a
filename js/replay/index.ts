// The page that boardwidget/widgets/export.py writes: the board's parts, with no kernel behind them.
import { createHistory } from "../board/history";
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import type { Scene, Side } from "../grid/scene";
import { h, titled, write } from "../ui/dom";

interface Replay {
  title: string;
  players: [string | null, string | null];
  moves: string[];
  scenes: [Scene, ...Scene[]];
  captions: string[];
}

const { title, players, moves, scenes, captions }: Replay = JSON.parse(
  document.getElementById("match")?.textContent ?? "",
);
const [start] = scenes;
let ply = 0;

const grid = createGrid("Board");
const status = h("p", { class: "bw-status", role: "status" });
const history = createHistory(
  { seek, browse: (plies) => seek(ply + plies) },
  new AbortController().signal,
);

const movers = scenes.map((scene) => scene.turn);

function seek(target: number): void {
  ply = Math.max(0, Math.min(target, moves.length));
  grid.hurry();
  grid.show(scenes[ply] ?? start);
  write(status, captions[ply] ?? "");
  history.draw({ revision: 0, ply, plies: moves.length, movers, moves, first: 0 });
}

function seat(side: Side): HTMLElement {
  const badge = h("span", "bw-badge", piece(start.shapes, side), titled(start.sides[side]));
  return h("div", "bw-seat", badge, h("bdi", "bw-name", players[side]), grid.hands[side]);
}

// The arrows act as they do in the move list, where they also stop the autoplay.
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (defaultPrevented || !["ArrowLeft", "ArrowRight"].includes(key)) return;
  history.el.querySelector("[role=listbox]")?.dispatchEvent(new KeyboardEvent("keydown", { key }));
});

const words = h("div", "", h("p", "bw-title", title), status);
const table = h("div", "bw-table", seat(1), grid.el, seat(0));
const side = h("div", "bw-card bw-side", words, history.el);
document.body.append(h("main", "bw bw-board", h("div", "bw-main", table, side)));
seek(0);
