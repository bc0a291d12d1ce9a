// Saved progress: the offer to continue from it.
import type { Wire } from "../generated/lesson";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import type { Part } from "./view";

export function createOffer(link: Link<Wire>): Part {
  const words = h("p");
  const resume = button("Continue", () => link.ask("resume", { wanted: true }));
  const afresh = button("Start afresh", () => link.ask("resume", { wanted: false }));
  const undo = button("Undo", () => link.ask("resume", { wanted: true }));
  const warning = h("p", { role: "alert" });
  resume.classList.add("bw-primary");
  const el = h("div", "bw-card bw-row bw-lesson-offer", words, resume, afresh, undo, warning);
  el.hidden = true;
  return {
    el,
    draw({ topics, feedback, hints, saving: { earlier, erased, unsaved } }) {
      const steps = topics.flatMap(([, stars]) => stars).length;
      const offered = earlier !== null;
      const before = earlier
        ? `You solved ${earlier} of these ${steps} steps before.`
        : "You began this lesson before.";
      // An answer ends the offer. Its place is held, or the board would jump under the pointer.
      const held = !el.hidden && !(offered || erased || unsaved) && (feedback || hints.length > 0);
      el.style.minHeight = held ? `${el.offsetHeight}px` : "";
      const gone = "The earlier work on this lesson is erased.";
      write(words, held ? "Your progress is saved." : erased ? gone : before);
      write(warning, unsaved && `Your progress is not saved yet, but can be handed in. ${unsaved}`);
      set(words, { hidden: !(offered || erased || held) });
      for (const each of [resume, afresh]) set(each, { hidden: !offered });
      set(undo, { hidden: !erased });
      set(warning, { hidden: !unsaved });
      set(el, { hidden: !(offered || erased || unsaved || held) });
    },
  };
}
