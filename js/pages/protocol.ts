// What the page, the worker and boardwidget/pages/worker/host.py say to each other.

/** All that is needed to draw a screen and its panels. */
export interface Picture {
  id: string;
  bundle: string;
  view: object;
  panels: Record<string, Picture>;
}

export interface Update extends Omit<Picture, "panels"> {
  panels: Record<string, string>;
}

/** A screen as `publish` wrote it. */
export interface Published {
  key: string;
  painted: Picture;
  subject: string;
}

/** The folders of the package and of Pyodide. */
export interface Assets {
  own: string;
  runtime: string;
}

export interface FromHost {
  root?: string;
  updates?: Update[];
  to?: string;
  reply?: object;
  /** The reader's place is saved: with its panels or not, and with an offer to forget it or not. */
  kept?: { panels: boolean; reset: boolean };
  problem?: string;
  failed?: string;
}

/** The data folder's files, by path. Null is one that is gone. */
export type Files = Record<string, string | null>;

/** A message with neither field brings a screen's port. */
export interface ToWorker {
  assets?: Assets;
  files?: Files;
}
