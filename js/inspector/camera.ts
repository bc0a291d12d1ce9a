// Pan and zoom, by drag, pinch, wheel or call.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const MARGIN = 14;
export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

export class Camera {
  private x = 0;
  private y = 0;
  private scale = 1;
  /** The port's size. Asking the element would force a layout in mid-redraw. */
  size = { width: 0, height: 0 };
  /** Whether the press that is ending was a drag, and so no click. */
  dragged = false;

  constructor(
    private readonly port: HTMLElement,
    private readonly apply: (x: number, y: number, scale: number) => void,
  ) {
    const pointers = new Map<number, PointerEvent>();
    port.onpointerdown = (event) => {
      if (event.button) return;
      if (!pointers.size) this.dragged = false;
      pointers.set(event.pointerId, event);
    };
    port.onpointermove = (event) => {
      const last = pointers.get(event.pointerId);
      if (!last || !event.buttons) return void pointers.delete(event.pointerId);
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (!this.dragged && Math.hypot(dx, dy) < 5) return;
      this.dragged = true;
      port.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((each) => each !== event);
      const span = (from: PointerEvent) =>
        other ? Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) : 1;
      if (other) this.zoom(span(event) / span(last), other);
      else this.pan(dx, dy, false);
    };
    port.onpointerup = port.onpointercancel = (event) => pointers.delete(event.pointerId);
    port.addEventListener(
      "wheel",
      (event) => {
        // The wheel scrolls the notebook until the tree has been clicked.
        if (event.ctrlKey || event.metaKey) {
          this.zoom(2 ** (-clamp(event.deltaY, -40, 40) / 160), event);
        } else if (port.matches(":focus")) this.pan(-event.deltaX, -event.deltaY, false);
        else return;
        event.preventDefault();
      },
      { passive: false },
    );
  }

  /** Moves the picture by that many pixels of the screen. */
  pan(dx: number, dy: number, glide = true): void {
    this.x += dx;
    this.y += dy;
    this.port.toggleAttribute("data-glide", glide);
    this.apply(this.x, this.y, this.scale);
  }

  /** Makes up for a layout in which something moved that should look still. */
  hold(dx: number): void {
    this.pan(-dx * this.scale, 0);
  }

  /** Zooms round a pointer, or round the middle. */
  zoom(factor: number, pointer?: MouseEvent): void {
    const { left, top, width, height } = this.port.getBoundingClientRect();
    const [x, y] = pointer
      ? [pointer.clientX - left, pointer.clientY - top]
      : [width / 2, height / 2];
    const change = clamp(this.scale * factor, 0.15, 2.5) / this.scale;
    this.scale *= change;
    this.pan((x - this.x) * (1 - change), (y - this.y) * (1 - change), !pointer);
  }

  /** Aims at all of `box`, or at as much as the `smallest` scale allows. `reveal` then shows it. */
  fit(box: Box, smallest: number): void {
    const { width, height } = this.size;
    const across = (width - 2 * MARGIN) / (box.right - box.left);
    const down = (height - 2 * MARGIN) / (box.bottom - box.top);
    // Shrinking is no use to a tree that is too deep for it to help.
    this.scale = clamp(Math.min(across, down < smallest * 0.9 ? 1 : down), smallest, 1);
    this.x = width / 2 - (across < smallest ? 0 : ((box.left + box.right) / 2) * this.scale);
    this.y = MARGIN - box.top * this.scale;
  }

  /** Moves as little as it takes to show each box. A later box matters more. */
  reveal(boxes: Box[], glide: boolean): void {
    const into = (low: number, high: number, at: number, size: number) => {
      const [first, last] = [MARGIN - low * this.scale, size - MARGIN - high * this.scale];
      return clamp(at, Math.min(first, last), Math.max(first, last));
    };
    for (const { left, top, right, bottom } of boxes) {
      this.x = into(left, right, this.x, this.size.width);
      this.y = into(top, bottom, this.y, this.size.height);
    }
    this.pan(0, 0, glide);
  }
}
