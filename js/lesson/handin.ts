// The Hand in button, of lessons and exercises. Its other half is presenters/hand_in.py.
import type { Wire as LessonWire } from "../generated/lesson";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set } from "../ui/dom";
import { download } from "../ui/download";
import { DOWNLOAD } from "../ui/icons";

interface Wire {
  view: object;
  requests: Pick<LessonWire["requests"], "contents" | "hand_in">;
}

export function createHandIn(link: Pick<Link<Wire>, "ask">): HTMLElement {
  const name = h("input", {
    class: "bw-field",
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: 100,
  });
  const contents = h("ul", { class: "bw-muted", "aria-label": "What the file holds" });
  const fields = h("div", "bw-row", name, button("Download", save));
  const form = h("div", { hidden: true }, contents, fields);
  const open = button("Hand in", toggle, DOWNLOAD);
  set(open, {
    "aria-expanded": "false",
    title: "Your progress in every lesson and exercise, as one file",
  });
  name.onkeydown = ({ key }) => void (key === "Enter" && save());

  async function toggle(): Promise<void> {
    form.hidden = !form.hidden;
    set(open, { "aria-expanded": `${!form.hidden}` });
    if (form.hidden) return;
    name.focus();
    const lines = (await link.ask("contents")) ?? [];
    contents.replaceChildren(...lines.map((line) => h("li", "", line)));
  }

  async function save(): Promise<void> {
    const file = await link.ask("hand_in", { name: name.value });
    if (!file) return;
    download(file.name, file.text);
    toggle();
  }

  return h("div", "bw-row bw-hand-in", open, form);
}
