import type { RenderProps } from "@anywidget/types";
import type { SetupView, Wire } from "../generated/setup";
import { createGrid } from "../grid/grid";
import { piece } from "../grid/piece";
import { SIDES, type Side } from "../grid/scene";
import { button, enable } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, titled, write } from "../ui/dom";
import { closePanel } from "../ui/panels";
import { createQuestion } from "../ui/question";

const HELP = "Click a square to put a piece there, and again to take it off.";
const AGES = " Marks are numbered from the oldest, which vanishes first.";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-setup");
  let now: SetupView;
  let brush: Side = 0;

  const grid = createGrid("Position being set up", (square) =>
    link.ask("put", { square, side: now.scene.sides[brush] }),
  );
  const brushes = SIDES.map((side) =>
    button("", () => {
      brush = side;
      draw(now);
    }),
  );
  const turns = SIDES.map((side) =>
    button("", () => link.ask("turn", { side: now.scene.sides[side] })),
  );
  const choice = (label: string, buttons: HTMLElement[]) =>
    h(
      "div",
      { class: "bw-row", role: "group", "aria-label": label },
      h("p", "", label),
      ...buttons,
    );
  const help = h("p", "bw-muted");
  const verdict = h("p", { role: "status" });
  const begin = () => link.ask("start");
  const start = button("Play from here", () =>
    now.replaces ? question.ask("Leave the game that is under way?", { Yes: begin }) : begin(),
  );
  const clear = button("Clear", () => link.ask("clear"));
  const cancel = button("Cancel", () => closePanel(link.root));
  const question = createQuestion(h("div", "bw-row", start, clear, cancel));
  start.classList.add("bw-primary");

  function draw(view: SetupView): void {
    now = view;
    const { scene, fault, code } = view;
    for (const [buttons, chosen] of [
      [brushes, brush],
      [turns, scene.turn],
    ] as const) {
      for (const side of SIDES) {
        const each = buttons[side] as HTMLElement;
        if (!each.textContent)
          each.replaceChildren(piece(scene.shapes, side), titled(scene.sides[side]));
        set(each, { "aria-pressed": `${side === chosen}` });
      }
    }
    write(help, view.marksVanish ? HELP + AGES : HELP);
    write(verdict, fault || code);
    set(verdict, { class: fault ? "bw-notice" : "bw-code" });
    enable(start, !fault);
    grid.show(scene);
  }

  const side = h(
    "div",
    "bw-card",
    h("b", "", "Set up a position"),
    help,
    choice("Place", brushes),
    choice("To move", turns),
    verdict,
    link.notice,
    question.el,
  );
  link.root.append(h("div", "bw-setup-layout", grid.el, side));
  link.watch(draw);
  grid.el.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
}

export default { render };
