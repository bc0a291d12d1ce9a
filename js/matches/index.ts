import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/matches";
import { button, enable, iconButton } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { BACK, BULB, FORWARD, PLAY, UNDO } from "../ui/icons";
import { createPanels } from "../ui/panels";
import { createFilters } from "./filters";
import { createList } from "./list";
import { createRecord } from "./record";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-matches");
  const [filters, list, record] = [createFilters(link), createList(link), createRecord()];
  const range = h("p", { class: "bw-muted", role: "status" });
  const newer = iconButton("Newer games", () => link.ask("turn", { pages: -1 }), BACK);
  const older = iconButton("Older games", () => link.ask("turn", { pages: 1 }), FORWARD);
  const empty = h("p", "bw-matches-empty bw-muted");
  const practise = button("Practise my slips", () => link.ask("practise"), BULB);
  const autosave = h("input", { type: "checkbox" });
  autosave.onchange = () => link.ask("autosave", { on: autosave.checked });
  const note = h("p", { class: "bw-notice", role: "status" });
  const title = h("b");
  let shownKey = "";
  const resume = button("Resume", () => list.resume(shownKey), PLAY);
  resume.classList.add("bw-primary");
  const close = button("Close", () => link.ask("hide"));
  const caption = h("div", "bw-row bw-matches-caption", title, resume, close);
  const deleted = h("p", { role: "status" });
  const undo = button("Undo", () => link.ask("undelete"), UNDO);
  const deletion = h("div", "bw-row bw-matches-question bw-matches-deleted", deleted, undo);
  const card = h(
    "div",
    "bw-card bw-matches-card",
    h("div", "bw-row bw-matches-header", h("b", "", "My games"), range, newer, older),
    filters.element,
    list.element,
    deletion,
    empty,
    record.element,
    h("div", "bw-row bw-matches-footer", practise, h("label", "", autosave, "Save local games")),
    note,
    link.notice,
  );
  link.root.append(card, caption, createPanels(props, () => {}).below);

  link.watch((view) => {
    const { items, first, found, total, shown } = view;
    const last = first + items.length;
    write(range, found ? `${first + 1}–${last} of ${found}` : "");
    enable(newer, first > 0);
    enable(older, last < found);
    for (const each of [newer, older]) set(each, { hidden: items.length === found });
    write(empty, total ? "No game fits these filters." : "The games that you play appear here.");
    set(empty, { hidden: found > 0 });
    set(practise, { hidden: !view.canPractise });
    autosave.checked = view.autosave;
    write(note, view.note);
    write(title, shown?.title ?? "");
    shownKey = shown?.key ?? "";
    set(resume, { hidden: !shown?.resumable });
    write(deleted, view.deleted && `Deleted ${view.deleted}.`);
    set(deletion, { hidden: !view.deleted });
    set(caption, { hidden: !shown });
    for (const part of [filters, list, record]) part.draw(view);
  });
}

export default { render };
