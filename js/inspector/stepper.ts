// Playing a search back, a step at a time.
import { button, enable, iconButton, relabel } from "../ui/button";
import { h, set, write } from "../ui/dom";
import { BACK, FIRST, FORWARD, LAST, PAUSE, PLAY } from "../ui/icons";
import { table } from "./tables";
import { type Frame, grouped, type SearchView } from "./view";

const SPEEDS = { "0.5×": 2400, "1×": 1200, "3×": 400, "10×": 120 };

export interface Stepper {
  el: HTMLElement;
  /** Shows the step that it was at, or the first one of a new search. */
  start(search: SearchView): void;
  stop(): void;
}

export function createStepper(
  fetch: (index: number) => Promise<Frame | null | undefined>,
  show: (frame: Frame) => void,
): Stepper {
  let search: SearchView | undefined;
  let frame: Frame | undefined;
  let wanted = 0;
  let active = false;
  let asking = false;
  let playing = false;
  let timer: number | undefined;

  const last = () => (frame?.total ?? 1) - 1;
  const jump = (to: () => number | null | undefined) => () => {
    play(false);
    go(to() ?? wanted);
  };
  const first = iconButton(
    "First step",
    jump(() => 0),
    FIRST,
  );
  const back = iconButton(
    "Step back",
    jump(() => wanted - 1),
    BACK,
  );
  const toggle = iconButton("Play the steps", () => play(!playing), PLAY);
  const forward = iconButton(
    "Step forward",
    jump(() => wanted + 1),
    FORWARD,
  );
  const end = iconButton("Last step", jump(last), LAST);
  const jumps = h("span", "bwi-jumps");
  const slider = h("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
  slider.oninput = jump(() => slider.valueAsNumber);
  const speed = h(
    "select",
    { class: "bw-field", "aria-label": "Speed" },
    ...Object.entries(SPEEDS).map(([name, ms]) =>
      h("option", { value: ms, selected: name === "1×" }, name),
    ),
  );
  const place = h("span", "bw-muted bwi-place");
  const chips = h("div", "bwi-chips");
  const story = h("p", { "aria-live": "polite" });
  const numbers = h("div", { class: "bwi-table", tabindex: 0, role: "group" });
  set(numbers, { "aria-label": "The numbers of this step" });
  toggle.classList.add("bw-primary");
  const el = h(
    "div",
    "bwi-stepper",
    h("div", "bw-row", first, back, toggle, forward, end, jumps, speed),
    h("div", "bwi-scrub", slider, place),
    h("div", "bwi-story", h("div", "", chips, story), numbers),
  );

  function play(on: boolean): void {
    playing = on;
    clearTimeout(timer);
    relabel(toggle, on ? "Pause the steps" : "Play the steps", on ? PAUSE : PLAY);
    if (on) go(wanted === last() ? 0 : wanted + 1);
  }

  /** One request at a time, so that scrubbing skips the steps that it has passed. */
  async function go(index: number): Promise<void> {
    wanted = Math.max(0, Math.min(last(), index));
    if (asking) return;
    asking = true;
    const [asked, about] = [wanted, search];
    const reply = await fetch(asked);
    asking = false;
    if (!active) return;
    if (reply && about === search) draw(reply);
    if (asked !== wanted || about !== search) go(wanted);
    else if (playing && reply && wanted < last())
      timer = setTimeout(() => go(wanted + 1), +speed.value);
    else play(false);
  }

  function draw(next: Frame): void {
    frame = next;
    const { index, total, window, phase } = next;
    set(slider, { max: total - 1, "aria-valuetext": `Step ${index + 1} of ${total}` });
    slider.valueAsNumber = wanted;
    write(place, `${grouped(index + 1)} / ${grouped(total)}`);
    write(story, next.text);
    numbers.replaceChildren(next.table ? table(next.table) : "");
    set(numbers, { hidden: !next.table });
    for (const each of [first, back]) enable(each, index > 0);
    for (const each of [forward, end]) enable(each, index < total - 1);
    if (jumps.textContent !== next.jumps.map(([label]) => label).join("")) {
      const to = (at: number) => jump(() => frame?.jumps[at]?.[1]);
      jumps.replaceChildren(...next.jumps.map(([label], at) => button(label, to(at))));
    }
    jumps.querySelectorAll("button").forEach((each, at) => {
      enable(each, next.jumps[at]?.[1] !== null);
    });
    chips.replaceChildren(
      ...next.phases.map((name) =>
        h("span", { "data-phase": name, "data-now": name === phase }, name),
      ),
      ...(window ?? []).map((edge, at) =>
        h("span", { "data-edge": "αβ"[at] }, `${"αβ"[at]} = ${edge}`),
      ),
    );
    show(next);
  }

  return {
    el,
    start(next) {
      if (next !== search) [frame, wanted] = [undefined, 0];
      search = next;
      active = true;
      go(wanted);
    },
    stop() {
      active = false;
      play(false);
    },
  };
}
