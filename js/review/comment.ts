// What the review says of the move shown, and what can be done about it.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BULB, LENS, PLAY, UNDO } from "../ui/icons";
import {
  type Activity,
  type Label,
  moveName,
  type Part,
  percent,
  proof,
  type ReviewView,
  sideName,
} from "./view";

const VERDICTS: Record<Label, string> = {
  good: "is good",
  inaccuracy: "is an inaccuracy",
  mistake: "is a mistake",
  blunder: "is a blunder",
  forced: "is the only legal move",
  "too late": "comes too late",
  "in a lost position": "is played in a lost position",
};

export function createComment(
  showLine: (better: boolean) => void,
  open: (activity: Activity) => void,
): Part {
  const verdict = h("p", "bw-verdict");
  const swing = h("p", "bw-muted");
  const why = h("p");
  const advice = h("p", "bw-advice");
  const words = h(
    "div",
    { class: "bw-comment-words", role: "status" },
    verdict,
    swing,
    why,
    advice,
  );
  const better = button("Better move", () => showLine(true), BULB);
  const refutation = button("Refutation", () => showLine(false), PLAY);
  const again = button("", () => open("retry"), UNDO);
  const analyse = button("Analyse", () => open("analyse"), LENS);
  for (const each of [again, analyse]) each.classList.add("bw-wide");
  const el = h(
    "div",
    "bw-comment",
    words,
    h("div", "bw-actions", better, refutation, again, analyse),
  );

  return {
    el,
    draw(view) {
      const { ply, comment } = view;
      const grade = view.grades[ply - 1];
      const slip = Boolean(grade && grade !== "good");
      // A move that made no difference is not coloured as a good one.
      set(el, { "data-grade": grade === view.labels[ply - 1] ? grade : null });
      write(verdict, headline(view));
      write(swing, change(view));
      write(
        why,
        comment?.why ?? (ply || !view.plies ? "" : "Step through, or pick from the graph."),
      );
      write(advice, comment?.advice ?? "");
      set(better, { hidden: !slip });
      set(refutation, { hidden: !(slip && comment?.refuted) });
      set(again, { hidden: !view.retry });
      write(again.lastElementChild as HTMLElement, view.retry);
    },
  };
}

function headline(view: ReviewView): string {
  const { ply, comment } = view;
  const label = view.labels[ply - 1];
  if (!ply) return view.plies ? "The start" : "There are no moves to review";
  const name = moveName(view, ply);
  if (!label) return `${name} is not graded yet`;
  if (label === "good" && comment?.tags.includes("only-move")) return `${name} is the only move`;
  if (label === "good" && comment?.best === view.moves[ply - 1]) return `${name} is best`;
  return `${name} ${VERDICTS[label]}${comment?.tags.includes("theory") ? " (theory)" : ""}`;
}

function change(view: ReviewView): string {
  if (!view.comment) return "";
  const say = (chance: number) =>
    view.exact ? ["lost", "drawn", "won"][chance * 2] : percent(chance);
  const [before, after] = [say(view.comment.before), say(view.comment.after)];
  const side = sideName(view, view.movers[view.ply - 1] ?? 0);
  const swing = `${side}: ${before === after ? after : `${before} → ${after}`}`;
  const proved = view.exact || view.ply === view.plies ? "" : proof(view, view.ply);
  const turning = view.ply === view.turningPly ? "the turning point" : "";
  return [swing, proved, turning].filter(Boolean).join(" · ");
}
