/** The service worker. It keeps the site's files, so that the page opens offline. */

declare const VERSION: string;
/** Those that have the version in their address, and so never change. */
declare const VERSIONED: string[];

interface Lifetime extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetch extends Lifetime {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

const { scope } = worker.registration;
const CACHE = `falken ${scope} ${VERSION}`;
/** An instructor may change these, so the server is asked first. */
const CHANGING = ["./", "course.json", "licences.txt"];
const PATIENCE_MS = 2000;

const whole = (name: string): string => new URL(name, scope).href;

async function keepAll(): Promise<void> {
  await (await caches.open(CACHE)).addAll([...CHANGING, ...VERSIONED]);
  await worker.skipWaiting();
}

async function forgetOlder(): Promise<void> {
  const isOlder = (name: string): boolean => name.startsWith(`falken ${scope} `) && name !== CACHE;
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function freshOrKept(request: Request, address: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const fresh = fetch(request).then((response) => {
    // A newer page would ask for files that only a newer service worker has.
    if (response.ok && address !== scope) void cache.put(address, response.clone());
    return response;
  });
  const kept = await cache.match(address);
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const sound = fresh.then((it) => (it.status < 400 ? it : kept)).catch(() => kept);
  return Promise.race([sound, late]);
}

addEventListener("install", (event) => (event as Lifetime).waitUntil(keepAll()));
addEventListener("activate", (event) => (event as Lifetime).waitUntil(forgetOlder()));
addEventListener("fetch", (event) => {
  const { request } = event as Fetch;
  const address = request.url.replace(/#.*/, "");
  const plain = address.replace(/\?.*/, "").replace(/\/index\.html$/, "/");
  if (VERSIONED.map(whole).includes(address)) {
    (event as Fetch).respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  } else if (CHANGING.map(whole).includes(plain)) {
    (event as Fetch).respondWith(freshOrKept(request, plain));
  }
});

export {};
