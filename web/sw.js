// Keeps one whole build for use offline. A new build waits until the user accepts it.

/** The build fills this in. @type {{name: string, hashes: Record<string, string>}} */
const BUILD = JSON.parse("%BUILD%");

const worker = /** @type {any} */ (self);
const { registration } = worker;
// Other sites may share this origin, and another copy of Clew may be one of them.
const PREFIX = `clew ${registration.scope} `;
const CACHE = PREFIX + BUILD.name;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** Such a path is named by its content, so any build's copy will do. @param {string} path */
const isImmutable = (path) => /^((app|runtime)-\w+|packs)\//.test(path);

/** @param {string} path */
async function findKept(path) {
  for (const cacheName of isImmutable(path) ? await ownCaches() : [CACHE]) {
    const kept = await caches.match(path, { cacheName });
    if (kept) return kept;
  }
}

/** The hash rules out a damaged file, or another build's. @param {string} path @param {RequestCache} cache */
const download = (path, cache) => fetch(path === "index.html" ? "./" : path, { cache, integrity: BUILD.hashes[path] });

/** @param {string} path @param {Response} response */
async function keep(path, response) {
  await (await caches.open(CACHE)).put(path, response.clone());
  return response;
}

/** What this build's cache lacks: all of it at first, and later whatever has been cleared. */
async function findMissing() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return Object.keys(BUILD.hashes).filter((path) => !kept.has(new URL(path, registration.scope).href));
}

async function fill() {
  const obtain = async (/** @type {string} */ path) =>
    (await findKept(path)) ?? download(path, "default").catch(() => download(path, "reload"));
  await Promise.all((await findMissing()).map(async (path) => keep(path, await obtain(path))));
}

/** Deletes the builds that no tab runs. Each tab holds a lock that names a file of its own build. */
async function tidy() {
  const { held = [] } = await navigator.locks.query();
  const claims = held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const ownTabs = tabs.filter(({ url }) => url.split(/[?#]|index\.html/)[0] === registration.scope);
  // A tab of Clew 1.0 holds no lock, and nor does one that is still loading.
  const isOneSilent = ownTabs.length > claims.length;
  const others = (await ownCaches()).filter((name) => name !== CACHE);
  if (isOneSilent || registration.installing || registration.waiting) return;
  const wanted = claims.filter((path) => !(path in BUILD.hashes));
  for (const cacheName of others) {
    const found = await Promise.all(wanted.map((path) => caches.match(path, { cacheName })));
    if (!found.some(Boolean)) await caches.delete(cacheName);
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill());

worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

/** Makes the cache whole, and tells a tab how that goes. @param {MessagePort} port */
async function check(port) {
  try {
    if ((await findMissing()).length) port.postMessage("storing");
    await fill().finally(tidy);
    port.postMessage("ready");
  } catch {
    port.postMessage("failed");
  }
}

worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(event.data === "check" ? check(event.ports[0]) : worker.skipWaiting());

/** @param {Request} request @param {string} path */
async function respond(request, path) {
  const isRepair = request.cache === "reload" && isImmutable(path);
  const kept = isRepair ? undefined : await findKept(path);
  if (kept || !(path in BUILD.hashes)) return kept ?? fetch(request);
  return download(path, isRepair ? "reload" : "default")
    .then((response) => keep(path, response))
    .catch(() => fetch(request));
}

worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const path = address.slice(registration.scope.length) || "index.html";
  if (path in BUILD.hashes || isImmutable(path)) event.respondWith(respond(event.request, path));
};
