import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/lesson";
import { connect } from "../ui/connection";
import { h } from "../ui/dom";
import { createCoach } from "./coach";
import { createContents } from "./contents";
import { createHandIn } from "./handin";
import { createOffer } from "./saving";
import { createStage } from "./stage";
import type { LessonView } from "./view";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-lesson");
  let now: LessonView | undefined;

  const answer = (answer: string) =>
    now?.solved || link.ask("play", { revision: now?.revision ?? 0, answer });
  const stage = createStage(answer);
  const coach = createCoach(link.notice, {
    answer,
    act: (action) => link.ask("act", { revision: now?.revision ?? 0, action }),
    replay: stage.replay,
  });
  const contents = createContents((index) => link.ask("go", { index }));
  const offer = createOffer(link);
  contents.el.append(createHandIn(link));
  link.root.append(offer.el, h("div", "bw-lesson-layout", coach.el, stage.el, contents.el));

  link.watch((view) => {
    const before = now;
    const focused = link.root.querySelector<HTMLElement>(":focus");
    now = view;
    if (view.revision !== before?.revision) link.clearNotice();
    for (const part of [offer, stage, coach, contents]) part.draw(view);

    // The keyboard follows the lesson: to "Next" once a step is solved, and then back to the board.
    if (!focused || view.revision === before?.revision) return;
    const movedOn = focused === coach.next || !focused.offsetParent;
    const square = stage.el.querySelector<HTMLElement>("[tabindex='0']");
    if (view.solved && !coach.next.hidden) coach.next.focus({ preventScroll: true });
    else if (movedOn) square?.focus({ preventScroll: true });
  });
}

export default { render };
