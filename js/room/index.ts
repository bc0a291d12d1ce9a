import type { RenderProps } from "@anywidget/types";
import type { Wire } from "../generated/room";
import { connect } from "../ui/connection";
import { h, set } from "../ui/dom";
import { createLobby } from "./lobby";
import { createRoom } from "./room";

function render(props: RenderProps): void {
  const link = connect<Wire>(props, "bw-room");
  const lobby = createLobby(link);
  const room = createRoom(link);
  const attributes = { class: "bw-card", role: "group", "aria-label": "Online", tabindex: -1 };
  const card = h("div", attributes, lobby.el, room.el, link.notice);
  link.root.append(card);

  link.watch((view) => {
    const focused = card.querySelector<HTMLElement>(":focus");
    link.clearNotice();
    set(lobby.el, { hidden: !view.lobby });
    set(room.el, { hidden: !view.room });
    if (view.lobby) lobby.draw(view.lobby);
    if (view.room) room.draw(view.room);
    // A control that has done its job disappears, and the keyboard should stay nearby.
    if (focused?.closest("[hidden]")) card.focus({ preventScroll: true });
  });
}

export default { render };
