// The app: a menu, or whatever was chosen from it.
import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/app";
import { button } from "../ui/button";
import { connect } from "../ui/connection";
import { h, set, write } from "../ui/dom";
import { BACK } from "../ui/icons";
import { createPanels } from "../ui/panels";
import { createMenu } from "./menu";
import { createRecovery } from "./recovery";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-app");
  const menu = createMenu(link);
  const panels = createPanels(props, () => {});
  const title = h("b");
  const bar = h(
    "header",
    "bw-row bw-app-bar",
    button("Menu", () => link.ask("menu"), BACK),
    title,
  );
  const page = h("div", "bw-app-page", bar, panels.below);
  link.root.append(createRecovery(link, props), h("main", "", menu.el, page));
  // The link has done its work: a reload must not follow it again, nor a glance reveal its token.
  history.replaceState(null, "", location.pathname);

  link.watch((view) => {
    if (page.hidden !== view.atMenu) link.root.scrollIntoView();
    set(menu.el, { hidden: !view.atMenu });
    set(page, { hidden: view.atMenu });
    const game = view.games.find(({ name }) => name === view.game)?.title ?? "";
    const names = {
      computer: "Against the computer",
      pass: "Pass and play",
      friend: "With a friend",
    };
    write(title, view.mode ? { ...names, learn: game, puzzles: game, games: "" }[view.mode] : "");
    menu.draw(view);
  });
}

export default { render };
