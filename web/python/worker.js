// Hosts Python. It holds nothing that the page cannot give it again, so it may be replaced at any time.
import { pixelsOf } from "./pixels.js";
import { startPython } from "./start.js";
import { forwardOutput, limitMemory, sendTicks } from "./student.js";
import { indexTrace } from "./timeline.js";
import { revive } from "./wire.js";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} */
let app;
let lastReport = 0;

/** @param {string} task @param {number} share */
function report(task, share) {
  if (performance.now() - lastReport < 50) return;
  lastReport = performance.now();
  postMessage({ progress: { task, share } });
}

/** @param {{files: import("./start.js").Files, studentMegabytes?: number, isGuarded?: boolean}} settings */
async function start({ files, studentMegabytes, isGuarded }) {
  if (studentMegabytes) limitMemory(studentMegabytes);
  postMessage({ progress: { task: "Loading Python", share: 0 } });
  pyodide = await startPython(files, (share) => report("Loading Python", share));
  app = pyodide.pyimport("sitecustomize").start();
  if (studentMegabytes) forwardOutput(pyodide);
  if (isGuarded) {
    await call("code.prepare", {});
    sendTicks(pyodide);
  }
  return {};
}

/**
 * Bytes and pictures go to Python as buffers, and all else as JSON.
 * @param {string} name
 * @param {Record<string, any>} given
 */
async function call(name, { picture, ...values }) {
  if (picture) {
    const bitmap = await createImageBitmap(picture).catch(() => null);
    if (!bitmap) return { error: "The picture is damaged or cut short." };
    Object.assign(values, { pixels: pixelsOf(bitmap), across: bitmap.width });
    bitmap.close();
  }
  /** @type {Record<string, any>} */
  const buffers = {};
  for (const [key, value] of Object.entries(values)) {
    if (!(value instanceof Uint8Array)) continue;
    buffers[key] = pyodide.toPy(value);
    delete values[key];
  }
  /** @type {any} */
  let parts;
  try {
    parts = app.call.callKwargs(name, JSON.stringify(values), report, buffers);
    const arrays = Array.from({ length: parts.length - 1 }, (_, index) => copyOut(parts.get(index + 1)));
    return revive(parts.get(0), arrays);
  } finally {
    for (const proxy of [parts, ...Object.values(buffers)]) proxy?.destroy();
  }
}

/** A view of the heap would go stale when the heap grows. @param {any} array */
function copyOut(array) {
  const view = array.getBuffer();
  const copy = view.data.slice();
  view.release();
  array.destroy();
  return copy;
}

/** @param {any} value @returns {ArrayBuffer[]} */
function buffersIn(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {ArrayBuffer} */ (value.buffer)];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

self.onmessage = async ({ data: { name, values } }) => {
  try {
    const { events, ...reply } = await (name === "start" ? start(values) : call(name, values));
    if (events) reply.timeline = indexTrace(events);
    postMessage({ reply }, { transfer: buffersIn(reply) });
  } catch (error) {
    postMessage({ crash: String(error).trim().split("\n").pop() });
  }
};
