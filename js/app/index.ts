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
    button("Menu", () => link.ask("go", { to: "menu" }), BACK),
    title,
  );
  const page = h("div", "bw-app-page", bar, panels.below);
  // A static site has no connection to lose, and its page has a <main> already.
  const { hasServer } = props.model.get("_view");
  if (hasServer) link.root.append(createRecovery(props));
  link.root.append(h(hasServer ? "main" : "div", "", menu.el, page));
  // The link has done its work: a reload must not follow it again, nor a glance reveal its token.
  history.replaceState(history.state, "", location.pathname);

  // Every screen but the menu shares one entry of the browser's history, so Back leads to the menu.
  let screen: Wire["view"]["screen"];
  function travel(): void {
    if (history.state?.inside) link.ask("go", { to: "page" });
    else if (screen === "menu") history.back();
    else link.ask("go", { to: "menu" });
  }
  addEventListener("popstate", travel, { signal: props.signal });

  link.watch((view) => {
    if (view.screen !== screen) {
      ({ screen } = view);
      link.root.scrollIntoView();
      if (screen !== "menu" && !history.state?.inside) history.pushState({ inside: true }, "");
    }
    set(menu.el, { hidden: screen === "page" });
    set(page, { hidden: screen !== "page" });
    write(title, view.title);
    menu.draw(view);
  });
}

export default { render };
