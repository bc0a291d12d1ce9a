// The evaluation: its switch, what it concludes, and the best lines.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { PLUS } from "../ui/icons";
import type { AnalysisView, Kernel, Part } from "./wire";

export function createEngine(
  kernel: Kernel,
  play: (moves: string[]) => void,
  point: (move: string | null) => void,
): Part {
  const live = h("input", { type: "checkbox", role: "switch", "aria-label": "Evaluation" });
  const verdict = h("p", "bw-analysis-verdict");
  const proved = h("span", { class: "bw-move-value", "data-tone": "draw" }, "Proved");
  const effort = h("p", "bw-muted");
  const deeper = button("Deeper", () => kernel.ask("deepen"), PLUS);
  const lines = h("ol", { class: "bw-analysis-lines", "aria-label": "Best lines", dir: "ltr" });
  const words = h("div", "", h("div", "bw-row", verdict, proved), effort);
  const el = h("div", "bw-analysis-engine", h("header", "", live, words, deeper), lines);
  let drawn = "";

  live.title = "Evaluation on or off (E)";
  live.onchange = () => kernel.ask("live", { on: live.checked });
  lines.onpointerleave = () => point(null);

  // Rows and buttons stay in place as the search goes on, so that no click or focus is lost.
  function drawLines({ values }: AnalysisView): void {
    const found = values?.lines ?? [];
    while (lines.childElementCount > found.length) lines.lastElementChild?.remove();
    found.forEach(({ moves, labels }, at) => {
      const row = (lines.children[at] ??
        lines.appendChild(h("li", "", h("span", "bw-move-value"), h("div")))) as HTMLElement;
      const [label, steps] = row.children as unknown as [HTMLElement, HTMLElement];
      const value = values?.moves[moves[0] ?? ""];
      set(label, { "data-tone": value?.tone, title: value?.words });
      write(label, value?.text ?? "");
      row.onpointerenter = () => point(moves[0] ?? null);
      while (steps.childElementCount > moves.length) steps.lastElementChild?.remove();
      labels.forEach((text, ply) => {
        const attributes = { type: "button", tabindex: ply ? -1 : 0 };
        const step = (steps.children[ply] ??
          steps.appendChild(h("button", attributes))) as HTMLElement;
        write(step, text);
        step.onclick = ({ detail }) => detail < 2 && play(moves.slice(0, ply + 1));
      });
    });
  }

  return {
    el,
    draw(view) {
      const { values, scene, status } = view;
      const over = Object.keys(scene.legal).length === 0;
      const idle = over ? "" : view.waiting ? "Searching…" : "The evaluation is off.";
      live.checked = view.live;
      write(verdict, values?.verdict ?? status);
      write(effort, values?.effort ?? idle);
      proved.hidden = !values?.proved;
      deeper.hidden = !values?.more;
      set(el, { "data-running": view.waiting, "data-off": !view.live });
      const latest = JSON.stringify([values?.lines, values?.moves]);
      if (latest !== drawn) drawLines(view);
      drawn = latest;
    },
  };
}
