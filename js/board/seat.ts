// The bar of one side: who plays it, whether it is on turn, and its hand.
import type { BoardView } from "../generated/board";
import { piece } from "../grid/piece";
import type { Side } from "../grid/scene";
import { h, set, titled, write } from "../ui/dom";
import type { BoardLink, Part } from "./part";

export function createSeat(link: BoardLink, side: Side, hand: HTMLElement): Part {
  const badge = h("span", "bw-badge");
  const name = h("bdi", "bw-name");
  const chooser = h("select", "bw-field");
  const dots = h("span", { class: "bw-thinking", "aria-hidden": true }, h("i"), h("i"), h("i"));
  const el = h("div", "bw-seat", badge, chooser, name, dots, hand);
  let drawn = "";

  function drawPlayer({ scene, seats, levels, can }: BoardView): void {
    const seat = seats[side] as BoardView["seats"][number];
    const sideName = scene.sides[side] as string;
    const chosen = seat.kind === "person" ? "human" : (seat.level ?? "");
    const person = seat.kind === "person" && seat.name;
    const labels = new Map([["human", person ? `${person} (human)` : "Human"]]);
    const numbered = (each: string) => /\d$/.test(each);
    const offered = levels[side] ?? [];
    for (const each of offered) if (!numbered(each)) labels.set(each, `${titled(each)} AI`);
    for (const each of offered.filter(numbered)) labels.set(each, titled(each));
    if (!labels.has(chosen)) labels.set(chosen, seat.name ?? "");

    badge.replaceChildren(piece(scene.shapes, side), titled(sideName));
    chooser.replaceChildren(...[...labels].map(([value, text]) => h("option", { value }, text)));
    chooser.value = chosen;
    chooser.onchange = () => link.ask("attach", { side: sideName, player: chooser.value });
    set(chooser, {
      "aria-label": `Who plays ${titled(sideName)}`,
      hidden: !can.includes("attach") || seat.kind === "remote",
    });
    set(name, { hidden: !chooser.hidden });
    write(name, seat.name ?? "");
  }

  return {
    el,
    draw(view) {
      const { scene, seats, levels, can } = view;
      const player = JSON.stringify([scene.sides, seats[side], levels, can.includes("attach")]);
      if (player !== drawn) drawPlayer(view); // an open menu must survive other changes
      drawn = player;
      const atEnd = view.ply === view.plies;
      const onTurn = scene.turn === side && !(view.over && atEnd);
      set(el, { "data-turn": onTurn, "data-thinking": onTurn && atEnd && view.thinking });
    },
  };
}
