// The service worker: it keeps the whole site, and serves it with no network.

/** boardwidget/pages/site/build.py writes this above the script. Addresses are relative to it. */
declare const SITE: {
  version: string;
  /** The folder of the package's assets, which this version's page names. */
  assets: string;
  /** Files that are named for their content. */
  lasting: string[];
  changing: string[];
};

// TypeScript can't load its types for a worker beside those for a page.
interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
};

const absolute = (address: string) => new URL(address, location.href).href;
const [FOLDER, PAGE] = [absolute("./"), absolute("index.html")];
const FILES = new Set([...SITE.lasting, ...SITE.changing].map(absolute));
// Other sites may share this origin, and so its caches.
const FAMILY = `boardwidget-site ${FOLDER} `;
const CACHE = FAMILY + SITE.version;

async function fetched(url: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** If any file fails, this version is dropped, and the one before it stays whole. */
async function install(): Promise<void> {
  const html = await (await fetched(`${PAGE}?${SITE.version}`, "reload")).text();
  if (!html.includes(SITE.assets)) throw new Error("The server has another version's page.");
  const cache = await caches.open(CACHE);
  const lasting = SITE.lasting.map(absolute).map(async (url) => {
    const kept = await caches.match(url, { ignoreVary: true });
    await cache.put(url, kept ?? (await fetched(url, "default")));
  });
  const changing = SITE.changing.map(async (url) => cache.put(url, await fetched(url, "reload")));
  await Promise.all([...lasting, ...changing]);
  await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function serve(url: string, request: Request): Promise<Response> {
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
// Whatever else the folder holds is left to the network.
self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (url === FOLDER || url === PAGE) event.respondWith(serve(PAGE, event.request));
  else if (FILES.has(url)) event.respondWith(serve(url, event.request));
});

export {};
