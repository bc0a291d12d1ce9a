// Saved progress: the offer to continue from it, and the way to hand it in.
import type { Wire } from "../generated/lesson";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { download } from "../ui/download";
import { DOWNLOAD } from "../ui/icons";
import type { Part } from "./view";

export function createOffer(link: Link<Wire>): Part {
  const words = h("p");
  const resume = button("Continue", () => link.ask("resume", { wanted: true }));
  const afresh = button("Start afresh", () => link.ask("resume", { wanted: false }));
  resume.classList.add("bw-primary");
  const el = h("div", "bw-card bw-row bw-lesson-offer", words, resume, afresh);
  return {
    el,
    draw({ earlier, topics, unsaved }) {
      const steps = topics.flatMap(([, stars]) => stars).length;
      write(words, unsaved || `You solved ${earlier} of these ${steps} steps before.`);
      for (const each of [resume, afresh]) set(each, { hidden: Boolean(unsaved) });
      set(el, { hidden: !(earlier || unsaved) });
    },
  };
}

export function createHandIn(link: Link<Wire>): HTMLElement {
  const name = h("input", { "aria-label": "Your name", placeholder: "Your name", maxlength: 100 });
  const form = h("div", { class: "bw-row", hidden: true }, name, button("Download", save));
  const open = button("Hand in", toggle, DOWNLOAD);
  set(open, { "aria-expanded": "false", title: "Your progress in every lesson, as one file" });
  name.onkeydown = ({ key }) => void (key === "Enter" && save());

  function toggle(): void {
    form.hidden = !form.hidden;
    set(open, { "aria-expanded": `${!form.hidden}` });
    name.focus();
  }

  async function save(): Promise<void> {
    const file = await link.ask("hand_in", { name: name.value });
    if (!file) return;
    download(file.name, file.text);
    toggle();
  }

  return h("div", "bw-row bw-lesson-hand-in", open, form);
}
