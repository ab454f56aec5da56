// Calls to Python, one after another. A call made while Python loads waits its turn, so no click is lost.
import { signal } from "@preact/signals";
import { repairDownload } from "../offline.js";
import { showProblem } from "../state/messages.js";
import { Python, Stopped } from "./client.js";

/** Work that ends sooner than this shows no progress bar. */
const PATIENCE_MS = 250;

/**
 * @typedef {(name: string, values: object) => Promise<any>} Call The name is "module.function", in py/clew/app.
 * @typedef {{run: (call: Call) => Promise<any>, key?: string, settle: (result: any) => void}} Job
 */

export const progress = signal(/** @type {{task: string, share?: number, canCancel?: boolean} | null} */ (null));
/** Whether Python has started and has nothing to do. */
export const isIdle = signal(false);

/** @type {Job[]} */
const jobs = [];
/** @type {{isSlow: boolean, isDropped: boolean} | null} */
let running = null;
let python = newPython();

function newPython() {
  const made = new Python({
    onProgress(task, share) {
      if (running?.isSlow || !made.isReady) progress.value = { task, share, canCancel: made.isReady };
    },
  });
  progress.value = { task: "Loading Python", share: 0 };
  made.ready.then(
    () => {
      progress.value = null;
      performance.mark("python-ready");
      dispatchEvent(new Event("python-ready"));
      drain();
    },
    (error) => {
      progress.value = null;
      showProblem(`Python could not start (${error.message}). Check the connection.`, { "Try again": startAgain });
    },
  );
  return made;
}

async function startAgain() {
  progress.value = { task: "Loading Python" };
  await repairDownload();
  if (python.failure) python = newPython();
}

/**
 * Queues `run`, which makes its calls when its turn comes. Resolves to null if it does not finish.
 * @param {Job["run"]} run
 * @param {string} [key] A job with the key of the last one waiting takes its place.
 * @returns {Promise<any>}
 */
export function enqueue(run, key) {
  return new Promise((settle) => {
    if (key && jobs.at(-1)?.key === key) jobs.pop()?.settle(null);
    jobs.push({ run, key, settle });
    queueMicrotask(drain);
  });
}

/** After a failed start, whatever the user asks for next is a reason to try again. */
export function revive() {
  if (python.failure && !running) python = newPython();
}

async function drain() {
  if (running) return;
  isIdle.value = python.isReady && !jobs.length;
  const job = python.isReady && !python.failure && jobs.shift();
  if (!job) return;
  const turn = { isSlow: false, isDropped: false };
  running = turn;
  const timer = setTimeout(() => {
    turn.isSlow = true;
    progress.value = { task: "Working", canCancel: true };
    if (turn.isDropped) python.stop();
  }, PATIENCE_MS);
  let result = null;
  try {
    result = await job.run(async (name, values) => {
      const reply = await python.call(name, values);
      if (turn.isDropped) throw new Stopped();
      return reply;
    });
  } catch (error) {
    if (!(error instanceof Stopped)) explain(/** @type {Error} */ (error), job);
  }
  clearTimeout(timer);
  progress.value = null;
  running = null;
  revive();
  job.settle(result);
  // Whoever waited for this job may queue the next, and the page should not look idle in between.
  queueMicrotask(drain);
}

/** @param {Error} error @param {Job} job */
function explain(error, job) {
  if (!python.failure) return reportError(error);
  const { message } = error;
  const cause = /memory|allocat/i.test(message) ? "ran out of memory: try a smaller maze" : `stopped (${message})`;
  showProblem(`Python ${cause}. Your maze is kept.`, { "Try again": () => enqueue(job.run) });
}

/** Drops every job. A call cannot be interrupted, so the worker of a slow one is replaced. */
export function cancel() {
  for (const job of jobs.splice(0)) job.settle(null);
  if (!running) return;
  running.isDropped = true;
  if (running.isSlow) python.stop();
}
