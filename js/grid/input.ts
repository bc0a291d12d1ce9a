// Mouse, touch and keyboard, reduced to pointing at a square, picking it, and dragging from it.
import { type DragHandlers, drag } from "./drag";
import { placeOf, squareAt } from "./scene";

export interface Handlers extends DragHandlers {
  pick(square: string): void;
  /** Escape was pressed. Returns whether there was a selection to give up. */
  cancel(): boolean;
}

const LONG_PRESS_MS = 500;

const squareOf = (event: Event): string | null =>
  (event.target as Element).closest<HTMLElement>("[data-square]")?.dataset.square ?? null;

export function listen(table: HTMLElement, handlers: Handlers): void {
  const { point, pick } = handlers;
  let dragged = false;
  let touchedAt: number | null = null;
  let picked: string | null = null;
  let typed: string | undefined; // the square that the last key, a digit, led to

  const cellAt = (square: string) =>
    table.querySelector<HTMLElement>(`[data-square="${CSS.escape(square)}"]`);

  table.onpointerover = (event) => point(squareOf(event));
  table.onpointerleave = () => point(null);
  table.onpointerdown = (event) => {
    touchedAt = event.pointerType === "touch" ? event.timeStamp : null;
    dragged = false;
    const cell = (event.target as Element).closest<HTMLElement>("[data-movable]");
    if (!cell || event.button || !event.isPrimary) return;
    drag(cell, event, {
      ...handlers,
      lift(square) {
        dragged = true;
        handlers.lift(square);
      },
    });
  };
  table.oncontextmenu = (event) => {
    if (touchedAt === null) return;
    event.preventDefault();
    event.stopPropagation();
  };
  table.onclick = (event) => {
    const square = squareOf(event);
    const onlyLooked = touchedAt !== null && event.timeStamp - touchedAt > LONG_PRESS_MS;
    const doubled = event.detail > 1 && square === picked;
    touchedAt = null;
    picked = square;
    if (square && !onlyLooked && !doubled && !(dragged && event.detail)) pick(square);
  };

  table.addEventListener("focusin", (event) => {
    const cell = event.target as HTMLElement;
    table.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    cell.tabIndex = 0;
    if (cell.matches(":focus-visible")) point(squareOf(event));
  });
  table.addEventListener("focusout", () => table.matches(":hover") || point(null));

  table.onkeydown = (event) => {
    const square = squareOf(event);
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (!square || ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return;
    const continued = typed === square && cellAt(square + key) ? square + key : undefined;
    typed = undefined;
    if (key === "Enter" || key === " ") {
      if (!event.repeat) pick(square);
    } else if (key === "Escape") {
      if (!handlers.cancel()) return;
      event.stopPropagation();
    } else {
      const files = table.firstElementChild?.childElementCount ?? 0;
      const target = continued ?? destination(square, key, files, table.childElementCount);
      if (!target) return;
      cellAt(target)?.focus();
      if (/^\d$/.test(key)) typed = target;
    }
    event.preventDefault();
  };
}

/** Where a key leads. A letter picks the file and a digit the rank, so "c3" can be typed. */
function destination(
  square: string,
  key: string,
  files: number,
  ranks: number,
): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase() + square.slice(1);
  if (/^\d$/.test(key)) return square[0] + key;
  const [column, row] = placeOf(square, ranks);
  const places: Record<string, [number, number]> = {
    ArrowLeft: [Math.max(0, column - 1), row],
    ArrowRight: [Math.min(files - 1, column + 1), row],
    ArrowUp: [column, row - 1],
    ArrowDown: [column, row + 1],
    Home: [0, row],
    End: [files - 1, row],
  };
  const place = places[key];
  return place && squareAt(...place, ranks);
}
