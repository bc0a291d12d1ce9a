// What the browser keeps. Reading never fails, since a browser may forbid storage altogether.
import type { Files } from "./protocol";

export const FILE = "boardwidget/file/";
export const VIEW = "boardwidget/view/";

export function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Returns whether it was kept. */
export function keep(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export function storedFiles(): Files {
  try {
    const items = Object.entries(localStorage).filter(([key]) => key.startsWith(FILE));
    return Object.fromEntries(items.map(([key, item]) => [key.slice(FILE.length), item]));
  } catch {
    return {};
  }
}
