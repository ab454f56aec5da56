// The page's side of the service worker: readiness, updates and repair.
import { signal } from "@preact/signals";
import { files } from "./build-info.js";
import { setNotice } from "./state/messages.js";

const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

export const offline = signal(/** @type {"" | "unsupported" | "storing" | "ready" | "failed"} */ (""));

// For as long as this tab is open, the service worker keeps its build, however many updates come.
const claim = `clew ${new URL("./", location.href)} ${files.worker}`;
navigator.locks?.request(claim, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** Fetches Python's files afresh, past any damaged copy in a cache. */
export function repairDownload() {
  const runtime = ["library.pack", "pyodide.asm.js", "pyodide.asm.wasm"].map((name) => files.runtime + name);
  const refetch = async (/** @type {string} */ address) =>
    (await fetch(address, { cache: "reload", signal: AbortSignal.timeout(120_000) })).blob();
  return Promise.allSettled([...runtime, files.core, files.worker].map(refetch));
}

/** @param {ServiceWorker} worker The new build's. Another tab may let it take over first. */
function offerUpdate(worker) {
  const reload = () => {
    if (worker.state !== "installed") return location.reload();
    workers?.addEventListener("controllerchange", () => location.reload());
    worker.postMessage("activate");
  };
  setNotice("update", { text: "A new version of Clew is ready.", actions: { Reload: reload } });
}

/** Any site on this origin can clear the cache, so only a look into it tells. @param {ServiceWorker} worker */
function checkCache(worker) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    offline.value = data;
  };
  worker.postMessage("check", [port2]);
}

/** @type {WeakSet<ServiceWorker>} */
const watched = new WeakSet();

/** @param {ServiceWorker | null} worker @param {ServiceWorkerRegistration} registration */
function watch(worker, registration) {
  if (!worker) return;
  const isUpdate = Boolean(registration.active) && registration.active !== worker;
  const react = () => {
    if (worker.state === "redundant" && !registration.active) offline.value = "failed";
    if (worker.state === "activated") checkCache(worker);
    if (worker.state === "installed" && isUpdate) offerUpdate(worker);
  };
  if (!watched.has(worker)) worker.addEventListener("statechange", react);
  watched.add(worker);
  react();
}

/** Runs once Python has loaded, so that the large files come from the browser's cache; and on each return. */
export async function prepareOffline() {
  if (!workers) {
    offline.value = "unsupported";
    return;
  }
  if (offline.value !== "ready") offline.value = "storing";
  document.addEventListener("visibilitychange", onReturn);
  addEventListener("online", onReturn);
  try {
    const registration = await workers.register("sw.js");
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) watch(worker, registration);
    registration.onupdatefound = () => watch(registration.installing, registration);
    if (active) registration.update().catch(() => {});
  } catch {
    offline.value = "failed";
  }
}

const onReturn = () => document.hidden || prepareOffline();
