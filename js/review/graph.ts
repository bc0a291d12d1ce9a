// The chances through the game. It is a slider: point, drag or use the arrow keys.
import { h, set, svg, write } from "../ui/dom";
import { moveName, type Part, type ReviewView, sideName, standing } from "./view";

export function createGraph(
  seek: (ply: number) => void,
  browse: (plies: number) => void,
): Part & { slider: HTMLElement } {
  // Each half shows only its own part of the area between the curve and the middle.
  const stretch = { preserveAspectRatio: "none" };
  const areas = [svg("polygon", "bw-area-0"), svg("polygon", "bw-area-1")];
  const halves = areas.map((area, side) =>
    svg(
      "svg",
      { y: 50 * side, width: 100, height: 50, viewBox: `0 ${50 * side} 100 50`, ...stretch },
      area,
    ),
  );
  const curve = svg("polyline");
  const box = { viewBox: "0 0 100 100", ...stretch };
  const plot = svg("svg", box, ...halves, svg("path", { d: "M0 50H100" }), curve);
  const strip = h("div", { class: "bw-proved", dir: "ltr", "aria-hidden": true });
  const caption = h("p", "bw-muted");
  const dots = h("div");
  const cursor = h("span", "bw-graph-cursor");
  const tip = h("span", { class: "bw-graph-tip", hidden: true });
  const labels = [h("b", "bw-graph-first"), h("b", "bw-graph-second")] as const;
  const role = { role: "slider", tabindex: 0, "aria-label": "Win chance by move", dir: "ltr" };
  const el = h("div", { class: "bw-graph", ...role }, plot, ...labels, cursor, dots, tip);
  let now: ReviewView;
  let dragged: number | null = null;

  const x = (ply: number) => (100 * ply) / (now.plies || 1);
  const y = (ply: number) => 96 - 92 * (now.chances[ply] ?? 0.5);
  const describe = (ply: number) => `${ply ? moveName(now, ply) : "Start"}: ${standing(now, ply)}`;

  function follow(event: PointerEvent): void {
    const { left, width } = el.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
    const ply = Math.round(share * now.plies);
    write(tip, describe(ply));
    set(tip, { hidden: false, style: `left:${x(ply)}%;translate:${-x(ply)}%` });
    if (el.hasPointerCapture(event.pointerId) && ply !== dragged) {
      dragged = ply;
      seek(ply);
    }
  }

  el.onpointerdown = (event) => {
    if (event.button) return;
    dragged = null;
    el.setPointerCapture(event.pointerId);
    follow(event);
  };
  el.onpointermove = follow;
  el.onpointerleave = () => set(tip, { hidden: true });
  el.onkeydown = (event) => {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
    const plies = { ...steps, Home: -now.plies, End: now.plies }[event.key];
    if (!plies) return;
    event.preventDefault();
    browse(plies);
  };

  const whole = h("div", "bw-chances", el, strip, caption);
  return {
    el: whole,
    slider: el,
    draw(view) {
      now = view;
      const known = view.chances.flatMap((chance, ply) => (chance == null ? [] : [ply]));
      const points = known.map((ply) => `${x(ply)},${y(ply)}`).join(" ");
      const from = x(known[0] ?? view.plies);
      set(curve, { points });
      for (const area of areas) set(area, { points: `${from},50 ${points} 100,50` });
      strip.replaceChildren(...view.proved.map((result) => h("i", { "data-result": result })));
      const proved = view.proved.slice(0, -1).some(Boolean);
      write(
        caption,
        `${view.measure}.${proved ? " The strip shows who wins with best play, where that is proved." : ""}`,
      );
      set(strip, { hidden: !proved });
      set(whole, { hidden: !view.plies });
      dots.replaceChildren(
        ...view.grades.flatMap((grade, index) => {
          if (!grade || grade === "good") return [];
          const style = `left:${x(index + 1)}%;top:${y(index + 1)}%`;
          const turning = index + 1 === view.turningPly;
          return [h("i", { "data-grade": grade, "data-turning": turning, style })];
        }),
      );
      write(labels[0], `▲ ${sideName(view, 0)} ahead`);
      write(labels[1], `▼ ${sideName(view, 1)} ahead`);
      cursor.style.left = `${x(view.ply)}%`;
      set(el, {
        "aria-valuemin": 0,
        "aria-valuemax": view.plies,
        "aria-valuenow": view.ply,
        "aria-valuetext": describe(view.ply),
      });
    },
  };
}
