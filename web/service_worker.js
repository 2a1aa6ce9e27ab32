// Lets the page open without a network. A visit comes wholly from the server if that answers, so a
// new release shows at once, and otherwise wholly from the copy, so two releases are never mixed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_PREFIX = `kumiko ${scope} `;
const MILLISECONDS_FOR_SERVER = 4000;

/** The pages that came from the copy. @type {Set<string>} */
const offlineClients = new Set();

/** The page that was opened last. @type {string | undefined} */
let latestClient;
/** Copies are made one after another, so that the newest is the one that stays. */
let copying = Promise.resolve();

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/** The page goes in last, so the newest cache that has it is complete. @param {string} url */
async function fromCopy(url) {
  for (const cacheName of (await ownCaches()).reverse()) {
    if (await caches.match(scope, { cacheName })) return caches.match(url, { cacheName });
  }
  return undefined;
}

/** @param {FetchEvent} event */
async function openPage({ request, resultingClientId }) {
  latestClient = resultingClientId;
  const copy = await fromCopy(scope);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!copy) return fresh;
  const tooLate = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_FOR_SERVER));
  const response = await Promise.race([fresh.catch(() => null), tooLate]);
  if (response instanceof Response && response.status < 500) return response;
  offlineClients.add(resultingClientId);
  return copy;
}

/** @param {FetchEvent} event */
async function openFile({ request, clientId }) {
  const copy = offlineClients.has(clientId) && (await fromCopy(request.url));
  const response = copy || (await fetch(request.url, { cache: "no-cache" }));
  // Otherwise the next visit might take this file from memory, and the others from a new release.
  const headers = new Headers(response.headers);
  headers.set("Cache-Control", "no-store");
  return new Response(response.body, { status: response.status, headers });
}

/**
 * @param {{ page: string, files: string[] }} loaded
 * @param {string} client
 */
async function replaceCopy({ page, files }, client) {
  const urls = [...files.filter((url) => url.startsWith(scope)), page];
  // The browser's own cache has just what the page was given, so nothing is downloaded twice.
  const responses = await Promise.all(urls.map((url) => fetch(url, { cache: "force-cache" })));
  // A later visit may have put some files of a newer release there meanwhile.
  if ((latestClient ?? client) !== client || !responses.every((response) => response.ok)) return;
  const older = await ownCaches();
  const cache = await caches.open(CACHE_PREFIX + crypto.randomUUID());
  for (const [index, response] of responses.entries()) {
    await cache.put(index === urls.length - 1 ? scope : urls[index], response);
  }
  await Promise.all(older.map((name) => caches.delete(name)));
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (event) => {
  const { source, data } = event;
  if (!(source instanceof Client) || offlineClients.has(source.id)) return;
  // If the copy cannot be made, the older one stays.
  copying = copying.then(() => replaceCopy(data, source.id)).catch(() => {});
  event.waitUntil(copying);
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const name = url.slice(scope.length).split(/[?#]/)[0];
  if (mode !== "navigate") event.respondWith(openFile(event));
  else if (name === "" || name === "index.html") event.respondWith(openPage(event));
});
