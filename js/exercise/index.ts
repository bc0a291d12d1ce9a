import type { RenderProps } from "@anywidget/types";
import { createTreePicture } from "../gametree/picture";
import type { ExerciseView, Wire } from "../generated/exercise";
import { starsOf } from "../lesson/contents";
import { createHandIn } from "../lesson/handin";
import { button, enable } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";

const KEYS = "Game tree. Arrows move, typing gives a node its value, and X cuts the branch to it.";
const FINGER = 30; // pixels for each leaf on a touch screen
const VERDICTS = { right: "✓ Right", wrong: "✗ Not yet", unfinished: "Not finished" };

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-exercise");
  let now: ExerciseView;
  let selected = 0;

  const solved = () => now.checked?.verdict === "right";
  const isCut = (node: number) => now.drawing.nodes[node]?.status === "pruned";
  const cuttable = (node: number) => now.prunes && node > 0 && !solved();

  const picture = createTreePicture(
    {
      select,
      press: (node, { leaf }) => (leaf || isCut(node) ? toggle(node) : enter(node)),
      branch: toggle,
      key(key, node) {
        if (/^x$/i.test(key)) toggle(node);
        else if (key === "Delete" || key === "Backspace") erase(node);
        else if (/^[-\d.,<>≤≥]$/.test(key)) enter(node, key);
        else return false;
        return true;
      },
    },
    KEYS,
  );

  function select(node: number): void {
    selected = node;
    picture.highlight(node);
    drawCutButton();
  }

  function toggle(node: number): void {
    if (cuttable(node)) link.ask("cut", { node, cut: !isCut(node) });
  }

  function erase(node: number): void {
    if (now.typed[node] && !solved()) link.ask("write", { node, text: "" });
  }

  async function enter(node: number, firstKey = ""): Promise<void> {
    if (solved() || isCut(node) || now.drawing.nodes[node]?.leaf) return;
    select(node);
    const before = now.typed[node] ?? "";
    const options = { begun: !!firstKey, inputmode: now.signed ? "text" : "decimal" };
    const text = await picture.prompt(node, firstKey || before, options);
    if (text !== null && text !== now.typed[node]) link.ask("write", { node, text });
  }

  function drawCutButton(): void {
    write(cut.lastElementChild as Element, isCut(selected) ? "Restore branch" : "Cut branch");
    enable(cut, cuttable(selected));
  }

  const [title, details] = [h("b", "bw-exercise-title"), h("span", "bw-muted")];
  const [instruction, how] = [h("p"), h("p", "bw-muted bw-exercise-how")];
  const [verdict, stars, why] = [h("b"), h("span"), h("p")];
  const feedback = h("div", "bw-lesson-feedback", h("div", "bw-row", verdict, stars), why);
  const warning = h("p", { class: "bw-notice", role: "alert" });
  const check = button("Check", () => link.ask("check"));
  const cut = button("Cut branch", () => toggle(selected));
  const clear = button("Clear", () => link.ask(now.cleared ? "undo" : "clear"));
  check.classList.add("bw-primary");
  link.root.append(
    h("div", "bw-row", title, details),
    instruction,
    picture.el,
    how,
    h("div", "bw-row bw-exercise-tools", check, cut, clear, createHandIn(link)),
    h("div", { role: "status" }, feedback),
    link.notice,
    warning,
  );

  link.watch((view) => {
    const { checked, prunes, unsaved } = view;
    now = view;
    write(title, view.title);
    write(details, view.details);
    write(instruction, view.instruction);
    const cutting = prunes ? ", and a leaf or a branch to cut it" : "";
    const keys = `Or use the arrow keys and type${prunes ? "; X cuts" : ""}.`;
    how.replaceChildren(`Press a box to fill it in${cutting}. `, h("span", "", keys));
    set(how, { "data-done": solved() });
    picture.draw(view.drawing);
    const leaves = view.drawing.nodes.filter((node) => node.leaf).length;
    const scale = Math.min(1.35, Math.max(0.6, (FINGER * leaves) / view.drawing.width));
    picture.el.style.setProperty("--bw-exercise-touch", `${scale}`);
    if (checked?.node != null) picture.reveal(checked.node);

    set(link.root, { "data-verdict": checked?.verdict });
    set(feedback, { hidden: !checked, "data-right": solved() });
    write(verdict, checked ? VERDICTS[checked.verdict] : "");
    write(why, checked?.text ?? "");
    stars.replaceChildren(solved() ? starsOf(view.stars) : "");
    write(warning, unsaved && `Your work is not saved yet, but can be handed in. ${unsaved}`);

    set(cut, { hidden: !prunes });
    drawCutButton();
    enable(check, !solved());
    const clearing = solved() ? "Start again" : "Clear";
    write(clear.lastElementChild as Element, view.cleared ? "Undo clear" : clearing);
    enable(clear, view.begun || view.cleared);
  });
}

export default { render };
