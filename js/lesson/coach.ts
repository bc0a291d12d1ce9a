// The words beside the board: what to do, how it went, and the buttons that go with them.
import { button, enable } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BULB, PLAY, UNDO } from "../ui/icons";
import { starsOf } from "./contents";
import type { LessonView, Part } from "./view";

export interface Controls {
  act(action: "hint" | "next" | "retry"): void;
  answer(answer: string): void;
  replay(): void;
}

export interface Coach extends Part {
  next: HTMLElement;
}

function headline({ feedback, solved }: LessonView, finished: boolean): string {
  if (!feedback) return "";
  if (!feedback.right) return "Not quite";
  return !solved ? "Good" : finished ? "All done!" : "Solved";
}

export function createCoach(notice: HTMLElement, { act, answer, replay }: Controls): Coach {
  const title = h("p", "bw-lesson-title");
  const topic = h("p", "bw-lesson-topic");
  const instruction = h("p", "bw-lesson-instruction");
  const question = h("p", "bw-lesson-question");
  const off = button("Off the board", () => answer("off"));
  const how = h("p", "bw-muted", "Click that square, or the piece itself if it stays.");
  const asking = h("div", "bw-lesson-asking", question, how, off);
  const [verdict, stars, why] = [h("b"), h("span"), h("p")];
  const outcome = h("div", "bw-lesson-feedback", h("div", "bw-row", verdict, stars), why);
  const hints = h("div", "bw-lesson-hints");

  const hint = button("Hint", () => act("hint"), BULB);
  const again = button("Replay", replay, PLAY);
  const retry = button("Retry", () => act("retry"), UNDO);
  const next = button("Next", () => act("next"));
  next.classList.add("bw-lesson-next");
  const el = h(
    "div",
    "bw-card bw-lesson-coach",
    h("div", "", title, topic),
    h("div", { role: "status" }, outcome, instruction, asking, hints),
    notice,
    h("div", "bw-row", hint, again, retry, next),
  );

  function label(each: HTMLElement, text: string): void {
    write(each.lastElementChild as Element, text);
  }

  return {
    el,
    next,
    draw(view) {
      const { feedback, solved, index } = view;
      const all = view.topics.flatMap(([name, each]) => each.map((count) => ({ name, count })));
      const finished = all.every(({ count }) => count);
      write(title, `${view.title} · ${index + 1} of ${all.length}`);
      write(topic, all[index]?.name ?? "");
      write(instruction, view.instruction);
      write(question, view.question);
      set(asking, { hidden: !view.question });

      set(outcome, { hidden: !feedback, "data-right": feedback?.right });
      // What was just achieved is read before the next thing to do; a mistake, after the task.
      const goesOn = feedback?.right && !solved;
      set(outcome, { "data-first": goesOn });
      write(verdict, headline(view, finished));
      write(why, feedback?.text ?? "");
      stars.replaceChildren(solved ? starsOf(all[index]?.count ?? 0) : "");
      if (hints.textContent !== view.hints.join(""))
        hints.replaceChildren(...view.hints.map((text) => h("p", "", text)));

      label(hint, view.hintsLeft > 1 ? "Hint" : "Answer");
      enable(hint, view.hintsLeft > 0);
      set(hint, { hidden: solved });
      set(again, { hidden: view.frames.length < 2 || goesOn });
      set(retry, { hidden: !view.begun });
      label(next, solved ? "Next" : "Skip");
      set(next, { hidden: all.length === 1 || (solved && finished && index === all.length - 1) });
      next.classList.toggle("bw-primary", solved);
    },
  };
}
