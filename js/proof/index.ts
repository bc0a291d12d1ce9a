// A proof to explore: the person defends, and the proof answers.
import type { RenderProps } from "@anywidget/types";
import { createHistory } from "../board/history";
import type { ProofView, Wire } from "../generated/proof";
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import { SIDES } from "../grid/scene";
import { showValues } from "../grid/values";
import { button, enable, repeating } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, titled, write } from "../ui/dom";
import { STEP } from "../ui/icons";

const KEY = "A number is the most plies that the game can last, counting that move.";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-board bw-proof");
  let now: ProofView | undefined;
  let settled = false; // the board has caught up with the view

  function defend(move: string): void {
    if (settled && now && move in now.defences)
      link.ask("defend", { revision: now.revision, move });
    else grid.hurry();
  }

  const grid = createGrid("Position in the proof", defend);
  const drawValues = showValues(grid.el, () => (settled && now ? now.defences : {}));
  const history = createHistory(
    { seek: (ply) => link.ask("seek", { ply }), browse: (plies) => link.ask("browse", { plies }) },
    props.signal,
  );
  const claim = h("p", "bw-title");
  const status = h("p", { class: "bw-status", role: "status" });
  const best = repeating(
    button("Longest defence", () => defend(Object.keys(now?.defences ?? {})[0] ?? ""), STEP),
  );
  const badges = SIDES.map(() => h("span", "bw-badge"));
  const seats = SIDES.map((side) => h("div", "bw-seat", badges[side], grid.hands[side]));
  const words = h("div", "", claim, status, h("p", "bw-muted", KEY), link.notice);
  const table = h("div", "bw-table", seats[1], grid.el, seats[0]);
  link.root.append(
    h("div", "bw-main", table, h("div", "bw-card bw-side", words, history.el, best)),
  );

  link.watch((view) => {
    if (view.revision === now?.revision) return;
    // A defence is acted out before its answer. Looking back goes straight to the position.
    const defended = now && view.scenes[0]?.last?.from === now.scenes.at(-1)?.id;
    now = view;
    settled = false;
    drawValues();
    for (const scene of view.scenes.slice(defended ? 0 : -1)) {
      grid.show(scene, () => {
        settled = scene === now?.scenes.at(-1);
        drawValues();
        for (const side of SIDES) {
          badges[side]?.replaceChildren(piece(scene.shapes, side), titled(scene.sides[side]));
          set(seats[side] as HTMLElement, {
            "data-turn": side === scene.turn && !scene.winning.length,
          });
        }
      });
    }
    write(claim, view.claim);
    write(status, view.status);
    enable(best, Object.keys(view.defences).length > 0);
    history.draw({ ...view, plies: view.moves.length, first: 0 });
  });
}

export default { render };
