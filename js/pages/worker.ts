// Loads Pyodide and the package, and joins each screen's port to the Python host.
import type { Assets, ToWorker } from "./protocol";

interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, content: string | Uint8Array): void;
  open(path: unknown, ...rest: unknown[]): unknown;
}

interface Host {
  load(files: string): void;
  connect(post: (text: string) => void): (text: string) => void;
}

interface Pyodide {
  FS: FileSystem;
  runPython(code: string): (post: (text: string) => void) => Host;
}

interface Pack {
  sources: Record<string, string>;
  data: Record<string, string>;
}

const LIBRARY = "/library";
const START = `
import sys
sys.path.insert(0, "${LIBRARY}")
sys.dont_write_bytecode = True
from boardwidget.pages.worker.host import Host
from boardwidget.pages.worker.turns import YieldingEvent
from boardwidget.play.job import Job
Job.stop_event_type = YieldingEvent
Host`;

async function fetched(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

async function loadPack(own: string): Promise<Pack> {
  const { body } = await fetched(`${own}python.bin`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

function loadRuntime({ runtime, own }: Assets): Promise<Pyodide> {
  const ending = runtime.startsWith(new URL("..", own).href) ? "js" : "mjs";
  return new Promise((resolve, reject) => {
    // Pyodide waits for ever if this fails, as it does where a server does not know .wasm.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (source, imports) => {
      try {
        const response = await source;
        const headers = { "Content-Type": "application/wasm" };
        const typed = response.headers.get("Content-Type") === headers["Content-Type"];
        return await instantiate(
          typed ? response : new Response(response.body, { headers }),
          imports,
        );
      } catch (error) {
        reject(error);
        throw error;
      }
    };
    const options = { indexURL: runtime, env: { BOARDWIDGET_HOME: "/data" } };
    Promise.all([import(`${runtime}pyodide.${ending}`), import(`${runtime}pyodide.asm.${ending}`)])
      .then(([{ loadPyodide }, wasm]) =>
        loadPyodide({ ...options, createPyodideModule: wasm.default }),
      )
      .then(resolve, reject);
  });
}

/** Each data file is there from the start, and is filled when Python first opens it. */
function install(files: FileSystem, { sources, data }: Pack, own: string): void {
  const unfilled = new Map(Object.entries(data).map(([name, url]) => [`${LIBRARY}/${name}`, url]));
  for (const name of [...Object.keys(sources), ...Object.keys(data)]) {
    const path = `${LIBRARY}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, sources[name] ?? "");
  }
  const open = files.open;
  files.open = (path, ...rest) => {
    const url = unfilled.get(path as string);
    if (url) {
      const content = fetchNow(own + url);
      if (!content) return open(`${path}: not fetched`, ...rest); // Python raises FileNotFoundError
      unfilled.delete(path as string);
      files.writeFile(path as string, content);
    }
    return open(path, ...rest);
  };
}

function fetchNow(url: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function start(assets: Assets): Promise<Host> {
  const [pyodide, pack] = await Promise.all([loadRuntime(assets), loadPack(assets.own)]);
  install(pyodide.FS, pack, assets.own);
  return pyodide.runPython(START)((text: string) => postMessage(text));
}

async function serve(port: MessagePort): Promise<void> {
  const fail = (error: unknown) => port.postMessage(JSON.stringify({ failed: `${error}` }));
  try {
    const receive = (await host).connect((text) => port.postMessage(text));
    // The port has kept whatever was sent before this.
    port.onmessage = ({ data }) => {
      try {
        receive(data);
      } catch (error) {
        fail(error);
      }
    };
  } catch (error) {
    fail(error);
  }
}

let host: Promise<Host>;

addEventListener(
  "message",
  ({ data: { assets, files }, ports: [port] }: MessageEvent<ToWorker>) => {
    if (assets) host = start(assets);
    if (files) host.then((ready) => ready.load(JSON.stringify(files))).catch(console.error);
    if (port) serve(port);
  },
);
