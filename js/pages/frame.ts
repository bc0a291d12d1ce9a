// In a frame, the page takes the height that it needs and the colours of the page around it.

const FOLLOW_MS = 400; // sites switch themes in too many ways to be watched
const root = document.documentElement;
const canvas = new OffscreenCanvas(1, 1);

/** Any CSS colour, as red, green, blue and alpha from 0 to 255. */
function channels(colour: string): number[] {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return [];
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}

let painted = "";

/** The text's colour tells dark from light. `backgrounds` run from the nearest outwards. */
function adopt(text: string, ...backgrounds: string[]): void {
  if (painted === `${[text, backgrounds]}`) return;
  painted = `${[text, backgrounds]}`;
  const [red = 0, green = 0, blue = 0] = channels(text);
  root.dataset.theme = 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
  root.style.setProperty("--background", backgrounds.find((it) => channels(it)[3] === 255) ?? "");
}

function follow(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  const frame = window.frameElement as HTMLElement | null;
  if (!height) return; // it is hidden, as in a tab that is not chosen
  if (!frame) {
    parent.postMessage(height, "*"); // to the snippet's handler, on another site
    return;
  }
  const backgrounds = [];
  for (let at: Element | null = frame; at; at = at.parentElement) {
    backgrounds.push(parent.getComputedStyle(at).backgroundColor);
  }
  adopt(parent.getComputedStyle(frame).color, ...backgrounds);
  frame.style.boxSizing = "content-box";
  frame.style.height = `${height}px`;
}

export function fitFrame(): void {
  if (parent === window) return;
  addEventListener("message", ({ source, data }) => {
    if (source === parent && Array.isArray(data)) adopt(`${data[0]}`, `${data[1]}`);
  });
  new ResizeObserver(follow).observe(document.body);
  setInterval(follow, FOLLOW_MS);
}
