// The buttons that change the game. Those that would end it ask first.
import type { BoardView } from "../generated/board";
import { button, enable, repeating } from "../ui/button";
import { h, set, titled, write } from "../ui/dom";
import { BULB, CHART, FLAG, PAUSE, PLAY, PLUS, STEP, UNDO } from "../ui/icons";
import type { Panels } from "../ui/panels";
import { createQuestion } from "../ui/question";
import type { BoardLink, Part } from "./part";

export function createActions(ask: BoardLink["ask"], panels: Panels): Part {
  let now: BoardView;

  function giveUp(): void {
    const side = now.resigner;
    question.ask(`Resign as ${titled(side)}?`, { Yes: () => ask("resign", { side }) });
  }

  function startOver(): void {
    const from = (usual: boolean) => () => ask("restart", { usual });
    if (now.ownStart) {
      const starts = { "Usual start": from(true), "Set-up position": from(false) };
      question.ask("Start a new game from", starts);
    } else if (now.plies && !now.over) question.ask("Start over?", { Yes: from(true) });
    else from(true)();
  }

  async function climb(): Promise<void> {
    if (!now.suggestion) return;
    await ask("attach", { side: now.suggestion.side, player: now.suggestion.level });
    ask("restart", { usual: true });
  }

  /** The buttons that take each other's place hand over the focus. */
  function reveal(target: HTMLElement, visible: boolean, heir: HTMLElement): void {
    const orphaned = !visible && target.matches(":focus");
    target.hidden = !visible;
    if (orphaned) queueMicrotask(() => heir.focus({ preventScroll: true }));
  }

  const undo = repeating(button("Undo", () => ask("act", { action: "undo" }), UNDO));
  const hint = button("Hint", () => ask("act", { action: "hint" }), BULB);
  const pause = button("Pause", () => ask("act", { action: "pause" }), PAUSE);
  const resume = button("Resume", () => ask("act", { action: "resume" }), PLAY);
  const step = repeating(button("Step", () => ask("act", { action: "step" }), STEP));
  const toggleReview = () => ask("panel", { name: "review", open: !panels.isOpen("review") });
  const review = button("Review", toggleReview, CHART);
  const resign = button("Resign", giveUp, FLAG);
  const restart = button("New game", startOver, PLUS);
  const next = button("", climb);
  next.classList.add("bw-wide");
  const all = [undo, hint, pause, resume, step, resign, review, restart, next];
  const question = createQuestion(h("div", "bw-actions", ...all));

  return {
    el: question.el,
    draw(view) {
      if (view.over !== now?.over || view.plies < now.plies) question.dismiss();
      now = view;
      const { can, over, suggestion } = view;
      const watching = can.includes("pause");
      const stalled = watching && view.paused;
      for (const each of [undo, restart]) each.hidden = view.replay;
      reveal(hint, !watching && !over && !view.replay, restart);
      reveal(pause, watching && !stalled, resume);
      reveal(resume, stalled, pause);
      reveal(step, watching, restart);
      reveal(resign, can.includes("resign") && !watching, restart);
      reveal(review, over, restart);
      reveal(next, Boolean(suggestion), restart);
      if (suggestion) write(next, `${suggestion.won ? "Move up to" : "Try"} ${suggestion.level}`);
      enable(undo, can.includes("undo"));
      enable(hint, can.includes("hint") && view.ply === view.plies);
      enable(review, can.includes("review"));
      enable(restart, can.includes("restart"));
      set(review, { "aria-pressed": `${panels.isOpen("review")}` });
      restart.classList.toggle("bw-primary", over && can.includes("restart"));
      restart.classList.toggle("bw-wide", over);
    },
  };
}
