// What the review says of the move shown, and what can be done about it.
import { button } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BULB, PLAY, UNDO } from "../ui/icons";
import { type Grade, moveName, type Part, percent, sideName, type View } from "./view";

const VERDICTS: Record<Grade, string> = {
  good: "is good",
  inaccuracy: "is an inaccuracy",
  mistake: "is a mistake",
  blunder: "is a blunder",
};

export function createComment(showLine: (better: boolean) => void, retry: () => void): Part {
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
  const again = button("Try again from here", retry, UNDO);
  again.classList.add("bw-wide");
  const el = h("div", "bw-comment", words, h("div", "bw-actions", better, refutation, again));

  return {
    el,
    draw(view) {
      const { ply, comment } = view;
      const grade = view.grades[ply - 1];
      const slip = Boolean(grade && grade !== "good");
      set(el, { "data-grade": grade });
      write(verdict, headline(view));
      write(swing, change(view));
      write(
        why,
        comment?.why ?? (ply || !view.plies ? "" : "Step through, or pick from the graph."),
      );
      write(advice, comment?.advice ?? "");
      set(better, { hidden: !slip });
      set(refutation, { hidden: !(slip && comment?.refuted) });
      set(again, { hidden: !view.plies });
    },
  };
}

function headline(view: View): string {
  const { ply, comment } = view;
  const grade = view.grades[ply - 1];
  if (!ply) return view.plies ? "The start" : "There are no moves to review";
  if (!grade) return `${moveName(view, ply)} is not graded yet`;
  const best = comment?.best === view.moves[ply - 1];
  return `${moveName(view, ply)} ${best ? "is best" : VERDICTS[grade]}`;
}

function change(view: View): string {
  if (!view.comment) return "";
  const say = (chance: number) =>
    view.exact ? ["lost", "drawn", "won"][chance * 2] : percent(chance);
  const [before, after] = [say(view.comment.before), say(view.comment.after)];
  const side = sideName(view, view.movers[view.ply - 1] ?? 0);
  const swing = `${side}: ${before === after ? after : `${before} → ${after}`}`;
  return view.ply === view.turningPly ? `${swing} · the turning point` : swing;
}
