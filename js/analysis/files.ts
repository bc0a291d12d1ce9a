// The ways in and out: a file, text, and the analyses that were kept.
import type { KeptAnalysis } from "../generated/analysis";
import { button } from "../ui/button";
import { h, write } from "../ui/dom";
import { download } from "../ui/download";
import { DOWNLOAD } from "../ui/icons";
import type { Kernel } from "./wire";

const MAX_BYTES = 5_000_000;

export interface Files {
  el: HTMLElement;
  refresh(): void;
}

export function createFiles(kernel: Kernel, opened: () => void): Files {
  const text = h("textarea", { class: "bw-field", rows: 5, "aria-label": "The analysis as text" });
  const chooser = h("input", { type: "file", accept: ".json,.txt,.pgn", hidden: true });
  const said = h("p", { class: "bw-muted", role: "status" });
  const kept = h("div", "bw-analysis-kept");

  async function read(content: string): Promise<void> {
    if (new Blob([content]).size > MAX_BYTES) write(kernel.notice, "That is over 5 MB.");
    else if ((await kernel.ask("read", { text: content })) !== undefined) opened();
  }

  chooser.onchange = async () => {
    const bytes = await chooser.files?.[0]?.slice(0, MAX_BYTES + 4).arrayBuffer();
    chooser.value = "";
    if (!bytes) return;
    const mark = new Uint8Array(bytes, 0, Math.min(bytes.byteLength, 2)).join();
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
    read(new TextDecoder(encoding).decode(bytes));
  };

  async function copy(): Promise<void> {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      write(said, "Copied.");
    } catch {
      write(said, "The text is selected. Press Ctrl+C or ⌘C to copy it.");
    }
  }

  async function save(): Promise<void> {
    const file = await kernel.ask("download");
    if (file) download(file.name, file.text);
  }

  function entry({ name, changed, summary }: KeptAnalysis): HTMLElement {
    const date = new Date(changed * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return button(`${date} · ${summary}`, async () => {
      if ((await kernel.ask("resume", { name })) !== undefined) opened();
    });
  }

  const buttons = [
    button("Download", save, DOWNLOAD),
    button("Open a file", () => chooser.click()),
    button("Copy the text", copy),
    button("Open the text", () => read(text.value)),
  ];
  const help = h("p", "bw-muted", "Copy this into a message, or paste a game over it.");
  const row = h("div", "bw-row", ...buttons, said);
  return {
    el: h("div", "bw-card bw-analysis-files", help, text, row, chooser, kept),
    async refresh() {
      write(said, "");
      const [written, earlier] = await Promise.all([kernel.ask("copy"), kernel.ask("kept")]);
      text.value = written ?? "";
      kept.replaceChildren(...(earlier ?? []).map(entry));
      if (earlier?.length) kept.prepend(h("p", "bw-muted", "Your earlier analyses of this game"));
    },
  };
}
