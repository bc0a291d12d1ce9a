// Progress, and the way to any step: a bar, the topics, and the steps of the current topic.
import { onPress } from "../ui/button";
import { h, set, write } from "../ui/dom";
import type { Part } from "./view";

const starred = (count: number) => `${count} of 3 stars`;

export function starsOf(count: number): HTMLElement {
  const attributes = { class: "bw-lesson-stars", role: "img", "aria-label": starred(count) };
  return h("span", attributes, "★".repeat(count) + "☆".repeat(3 - count));
}

export function createContents(go: (index: number) => void): Part {
  const bar = h("progress", { "aria-label": "Steps solved" });
  const tally = h("span", "bw-muted");
  const list = h("div", { class: "bw-lesson-topics", role: "group", "aria-label": "Steps" });
  const el = h("div", "bw-lesson-contents", h("div", "bw-lesson-tally", bar, tally), list);
  const pills: HTMLElement[] = [];
  const topics: { heading: HTMLElement; count: HTMLElement; row: HTMLElement }[] = [];
  let stars: number[] = [];

  function link(name: string, target: () => number, ...children: (string | Node)[]): HTMLElement {
    return onPress(h("button", { type: "button", class: name }, ...children), () => go(target()));
  }

  function addTopic(name: string, size: number): void {
    const indices = Array.from({ length: size }, (_, at) => pills.length + at);
    const own = indices.map((index) => link("bw-lesson-pill", () => index, `${index + 1}`));
    const unsolved = () => indices.find((index) => !stars[index]) ?? (indices[0] as number);
    const count = h("span", "bw-muted");
    const heading = link("bw-lesson-heading", unsolved, h("span", "", name), count);
    const row = h("div", "bw-lesson-pills", ...own);
    set(heading, { hidden: !name });
    pills.push(...own);
    topics.push({ heading, count, row });
    list.append(heading, row);
  }

  return {
    el,
    draw(view) {
      if (!topics.length) for (const [name, each] of view.topics) addTopic(name, each.length);
      stars = view.topics.flatMap(([, each]) => each);
      const solved = stars.filter(Boolean).length;
      set(bar, { max: stars.length, value: solved });
      write(tally, `${solved} of ${stars.length} solved`);
      pills.forEach((pill, index) => {
        const count = stars[index] ?? 0;
        set(pill, {
          "aria-label": `Step ${index + 1}, ${count ? starred(count) : "not solved"}`,
          "aria-current": index === view.index && "step",
          "data-stars": count || null,
        });
      });
      topics.forEach(({ heading, count, row }, at) => {
        const own = view.topics[at]?.[1] ?? [];
        const done = own.filter(Boolean).length;
        const current = row.contains(pills[view.index] ?? null);
        write(count, done === own.length ? "✓" : `${done}/${own.length}`);
        set(heading, { "aria-current": current, "data-done": done === own.length });
        set(row, { hidden: !heading.hidden && !(current && own.length > 1) });
      });
    },
  };
}
