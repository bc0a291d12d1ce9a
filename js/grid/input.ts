// Mouse, touch and keyboard, reduced to pointing at a square and picking it.
import { placeOf, squareAt } from "./scene";

export interface Handlers {
  point(square: string | null): void;
  pick(square: string): void;
}

const LONG_PRESS_MS = 500;

const squareOf = (event: Event): string | null =>
  (event.target as Element).closest<HTMLElement>("[data-square]")?.dataset.square ?? null;

export function listen(table: HTMLElement, { point, pick }: Handlers): void {
  let touchedAt: number | null = null;
  let picked: string | null = null;

  table.onpointerover = (event) => point(squareOf(event));
  table.onpointerleave = () => point(null);
  table.onpointerdown = (event) => {
    touchedAt = event.pointerType === "touch" ? event.timeStamp : null;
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
    if (square && !onlyLooked && !doubled) pick(square);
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
    if (key === "Enter" || key === " ") {
      if (!event.repeat) pick(square);
    } else {
      const target = destination(square, key, table.childElementCount);
      if (!target) return;
      table.querySelector<HTMLElement>(`[data-square="${target}"]`)?.focus();
    }
    event.preventDefault();
  };
}

/** Where a key leads. A letter picks the file and a digit the rank, so "c3" can be typed. */
function destination(square: string, key: string, size: number): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase() + square.slice(1);
  if (/^\d$/.test(key)) return square[0] + key;
  const [column, row] = placeOf(square, size);
  const places: Record<string, [number, number]> = {
    ArrowLeft: [Math.max(0, column - 1), row],
    ArrowRight: [Math.min(size - 1, column + 1), row],
    ArrowUp: [column, row - 1],
    ArrowDown: [column, row + 1],
    Home: [0, row],
    End: [size - 1, row],
  };
  const place = places[key];
  return place && squareAt(...place, size);
}
