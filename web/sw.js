// Keeps one whole build for use offline. A new build waits until the user accepts it.

/** The build fills this in. @type {{name: string, hashes: Record<string, string>}} */
const BUILD = JSON.parse("%BUILD%");

const worker = /** @type {any} */ (self);
// Other sites may share this origin, and another copy of Clew may be one of them.
const PREFIX = `clew ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.name;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/**
 * Fetches a file of this build and keeps it. The hash rules out a damaged file, or another build's.
 * @param {string} path
 * @param {RequestCache} cache
 */
async function store(path, cache) {
  const address = path === "index.html" ? "./" : path;
  const response = await fetch(address, { cache, integrity: BUILD.hashes[path] });
  await (await caches.open(CACHE)).put(path, response.clone());
  return response;
}

worker.oninstall = (/** @type {any} */ event) => {
  const paths = Object.keys(BUILD.hashes);
  event.waitUntil(Promise.all(paths.map((path) => store(path, "default").catch(() => store(path, "reload")))));
};

worker.onmessage = () => worker.skipWaiting();

worker.onactivate = (/** @type {any} */ event) => {
  // The build before this one stays, for tabs that still run it.
  const older = ownCaches().then((names) => names.filter((name) => name !== CACHE).slice(0, -1));
  event.waitUntil(
    older.then((names) => Promise.all([...names.map((name) => caches.delete(name)), worker.clients.claim()])),
  );
};

/** @param {Request} request @param {string} path */
async function respond(request, path) {
  const isOwn = path in BUILD.hashes;
  const isRepair = request.cache === "reload" && request.mode !== "navigate" && path.includes("/");
  if (isOwn && isRepair) return store(path, "reload").catch(() => fetch(request));
  for (const cacheName of isOwn ? [CACHE] : await ownCaches()) {
    const kept = await caches.match(path, { cacheName });
    if (kept) return kept;
  }
  return isOwn ? store(path, "default").catch(() => fetch(request)) : fetch(request);
}

worker.onfetch = (/** @type {any} */ event) => {
  const { scope } = worker.registration;
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = address.slice(scope.length) || "index.html";
  if (path in BUILD.hashes || /^((app|runtime)-\w+|packs)\//.test(path))
    event.respondWith(respond(event.request, path));
};
