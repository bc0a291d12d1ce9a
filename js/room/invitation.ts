// What to give an opponent: a link and its QR code in the app, and else the room's ID.
import type { Part } from "../board/part";
import type { Inside } from "../generated/room";
import { button } from "../ui/button";
import { copy } from "../ui/clipboard";
import { h, set, write } from "../ui/dom";

export function createInvitation(): Part<Inside> {
  const qr = h("img", { class: "bw-qr", alt: "QR code of the link" });
  const help = h("p", { role: "status" });
  const field = h("input", { class: "bw-field", readonly: true, "aria-label": "Invitation" });
  const send = button("Copy", async () => (await copy(field)) && write(send, "Copied"));
  const code = h("code", { dir: "ltr" });
  const words = h("div", "bw-stack", help, h("div", "bw-row", field, send), code);
  field.onfocus = () => field.select();

  return {
    el: h("div", "bw-invitation", qr, words),
    draw({ invitation, link }) {
      if (field.value !== (link?.url ?? invitation)) write(send, "Copy");
      field.value = link?.url ?? invitation;
      write(
        help,
        link?.advice ?? "Your opponent enters this under Online, or runs the line below.",
      );
      write(code, link ? "" : `bw.join("${invitation}")`);
      set(code, { hidden: Boolean(link) });
      set(qr, { src: link?.qr || null, hidden: !link?.qr });
    },
  };
}
