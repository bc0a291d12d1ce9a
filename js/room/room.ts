// Inside a room: its ID, who is there, and what they ask of each other.
import type { Part } from "../board/part";
import type { Inside as Room, Wire } from "../generated/room";
import { paint, piece } from "../grid/piece";
import { SIDES, type Side } from "../grid/scene";
import { button } from "../ui/button";
import type { Link } from "../ui/connection";
import { h, set, titled, write } from "../ui/dom";
import { createInvitation } from "./invitation";

export function createRoom(link: Link<Wire>): Part<Room> {
  const id = h("b", { class: "bw-room-id", dir: "ltr" });
  const where = h("span", "bw-muted");
  const players = h("ul", { class: "bw-players", "aria-label": "Players" });
  const invitation = createInvitation();

  const question = h("p", { "aria-live": "polite" });
  const accept = button("Accept", () => link.ask("answer", { accept: true }));
  const decline = button("Decline", () => link.ask("answer", { accept: false }));
  const withdraw = button("Withdraw", () => link.ask("answer", { accept: false }));
  // This line is always there, so that news never moves the board from under the pointer.
  const line = h("div", "", invitation.el, question, accept, decline, withdraw);

  const rematch = button("Rematch", () => link.ask("rematch"));
  const free = button("Free the seat", () => link.ask("free"));
  const leave = button("Leave", () => link.ask("leave"));
  set(free, { title: "Send away a guest you did not expect" });
  set(leave, { title: "The match stays open: join again to go on" });
  for (const each of [accept, rematch]) each.classList.add("bw-primary");

  const header = h(
    "div",
    "bw-header",
    h("p", "bw-address", h("span", "", "Room ", id), where),
    players,
    h("div", "bw-row", rematch, free, leave),
  );

  return {
    el: h("div", "bw-stack", header, line),
    draw(room) {
      const vacant = room.seats.some((seat) => seat.name === null);
      const asked = room.watching ? null : room.offer;
      const place = room.place;
      write(id, room.id);
      const standing = room.watching ? ["watching", place] : [place];
      const connection = room.connected ? standing.filter(Boolean).join(", ") : "reconnecting…";
      write(where, room.lost ? "closed" : connection);
      paint(link.root, room.looks);
      invitation.draw(room);
      players.replaceChildren(...SIDES.map((side) => player(room, side)));
      const inviting = vacant && !room.watching && !room.over && !room.lost;
      write(question, asked ? words(asked) : turn(room));
      set(invitation.el, { hidden: !inviting });
      set(question, { hidden: inviting });
      set(line, { class: asked ? "bw-row bw-news bw-offer" : "bw-row bw-news" });
      for (const each of [accept, decline]) set(each, { hidden: !asked || asked.mine });
      set(withdraw, { hidden: !asked?.mine });
      set(rematch, {
        hidden: !room.over || room.lost || room.watching || vacant || Boolean(asked),
      });
      set(free, { hidden: !room.canFree });
    },
  };
}

function player(room: Room, side: Side): HTMLElement {
  const seat = room.seats[side];
  const tag = (text: string) => h("span", { class: "bw-tag", "data-tag": text }, text);
  return h(
    "li",
    { "data-side": seat.side },
    piece(room.looks.shapes, side),
    h("span", "bw-unseen", `${titled(seat.side)}: `),
    seat.name === null ? h("i", "bw-muted", "free seat") : h("bdi", "", seat.name),
    seat.you && tag("you"),
    seat.program && h("span", "bw-tag", "program: ", h("bdi", "", seat.program)),
    seat.away && tag("away"),
  );
}

function turn({ over, lost, seats }: Room): string {
  if (lost) return "This match cannot go on here. Leave to play on from your copy.";
  const mover = seats.find((seat) => seat.onTurn);
  if (over || !mover) return "The game is over.";
  if (!mover.you) return `Waiting for ${titled(mover.side)}.`;
  return mover.program ? "Your program's turn." : "Your turn.";
}

function words({ what, side, mine }: NonNullable<Room["offer"]>): string {
  if (what === "undo") {
    return mine
      ? "You asked to undo your last move."
      : `${titled(side)} asks to undo their last move.`;
  }
  return `${mine ? "You offered" : `${titled(side)} offers`} a rematch, with sides swapped.`;
}
