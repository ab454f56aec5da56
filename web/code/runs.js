// Runs the user's code. Each run gets a fresh worker, so it can spoil nothing. A result belongs to the code and
// the maze that gave it, and goes when they do.
import { computed, effect, signal } from "@preact/signals";
import { Python, Stopped } from "../python/client.js";
import { lastRun } from "../state/own-run.js";
import { question } from "../state/questions.js";
import { play } from "../state/replay.js";
import { hasEnds, link, mode, prefersCalm, setView, viewSetting } from "../state/state.js";
import { readJson, writeSetting } from "../state/storage.js";
import { keepVersion, ownFiles } from "./program.js";

/**
 * @typedef {{verdict: string, fault: string, reached?: number | null, is_last?: boolean}} Mark
 * @typedef {{title: string, link: string, mark?: Mark}} Trial
 * @typedef {(name: string, values: object, seconds: number) => Promise<any>} TimedCall
 */

/** Code that is past its time is first asked to stop, so that it can say where it was. */
const GRACE_SECONDS = 3;
const TOO_DEEP = "it nested generators, decorated calls or data more deeply than the browser allows.";

const asked = question("code.about", () => ({}), { aboutMaze: false });
/** The starters and the limits. */
export const about = computed(() => asked.value);
export const retryAbout = computed(() => asked.error && asked.retry);

/** @type {import("@preact/signals").ReadonlySignal<import("./program.js").Files | null>} */
export const files = computed(
  () => ownFiles.value ?? (about.value && [["solver.py", about.value.starters["solver.py"]]]),
);

const required = viewSetting("require");
export const requirement = computed(() => required.value ?? about.value?.require.default);

/** The teacher's mazes: links, by title. */
export const ownMazes = signal(/** @type {Record<string, string>} */ (readJson("homework") ?? {}));

/** @param {Record<string, string>} mazes */
export function setOwnMazes(mazes) {
  ownMazes.value = mazes;
  writeSetting("homework", JSON.stringify(mazes));
}

export const running = signal(/** @type {{python: Python, isTest: boolean} | null} */ (null));
/** The reply of "code.run", or only a verdict. */
export const outcome = signal(/** @type {any} */ (null));
export const output = signal("");
export const tests = signal(/** @type {{trials: Trial[], verdict?: string} | null} */ (null));

/** Started ahead of the run that will use it. @type {Python | null} */
let spare = null;

function newWorker() {
  const onOutput = (/** @type {string} */ text) => {
    if (running.peek()?.isTest === false) output.value += text;
  };
  return new Python({ onOutput, studentMegabytes: about.peek().megabytes });
}

effect(() => {
  if (mode.value !== "code") {
    spare?.stop();
    spare = null;
  } else if (about.value && !running.value) spare ??= newWorker();
});

/** Its result would be out of date. */
class Outdated extends Stopped {}

export const stop = () => running.peek()?.python.stop();

/** @param {boolean} isTest */
function outdate(isTest) {
  if (running.peek()?.isTest === isTest) running.peek()?.python.stop(new Outdated());
}

function forgetRun() {
  outdate(false);
  outcome.value = lastRun.value = null;
  output.value = "";
}

effect(() => {
  void [files.value, link.value];
  forgetRun();
});

effect(() => {
  void [files.value, requirement.value, ownMazes.value];
  outdate(true);
  tests.value = null;
});

/**
 * @param {boolean} isTest
 * @param {(call: TimedCall) => Promise<void>} work
 * @returns {Promise<string | undefined>} Why it did not finish, if that still matters.
 */
async function inFreshWorker(isTest, work) {
  const python = spare && !spare.failure ? spare : newWorker();
  spare = null;
  running.value = { python, isTest };
  const written = ownFiles.peek();
  if (written) keepVersion(written, false);
  let timer = 0;
  try {
    await python.ready;
    await work(async (name, values, seconds) => {
      const overtime = new Error(`it ran for more than ${seconds} seconds. Is there an endless loop?`);
      timer = setTimeout(() => python.stop(overtime), 1000 * (seconds + GRACE_SECONDS));
      const reply = await python.call(name, { files: files.peek(), ...values });
      clearTimeout(timer);
      return reply;
    });
  } catch (error) {
    if (error instanceof Stopped) return error instanceof Outdated ? undefined : "Stopped.";
    const { message } = /** @type {Error} */ (error);
    if (!python.isReady) return `Python could not start (${message}). Check the connection.`;
    return `Your code was stopped: ${/call stack|recursion|unreachable/i.test(message) ? TOO_DEEP : message}`;
  } finally {
    clearTimeout(timer);
    python.stop();
    running.value = null;
  }
}

export const canRun = computed(() => Boolean(about.value) && !running.value);

/** Runs the code on the maze on screen. @param {string} [require] */
export async function run(require = required.peek() ?? "any") {
  const onScreen = link.peek();
  if (!canRun.peek() || !onScreen || !hasEnds.peek()) return;
  forgetRun();
  setView({ step: undefined });
  const verdict = await inFreshWorker(false, async (call) => {
    const reply = await call("code.run", { link: onScreen, require }, about.peek().seconds);
    outcome.value = { verdict: reply.error, ...reply };
    if (reply.row) lastRun.value = { link: onScreen, outcome: reply };
    if (reply.timeline?.length && mode.peek() === "code" && !prefersCalm()) play();
  });
  if (verdict) outcome.value = { verdict };
}

/** Runs the code on each of the homework's mazes, as far as the first on which time runs out. */
export async function test() {
  if (!canRun.peek()) return;
  /** @type {Trial[]} */
  let trials = [];
  tests.value = { trials };
  const verdict = await inFreshWorker(true, async (call) => {
    const { mazes = [], error } = await call("code.homework_mazes", { own: ownMazes.peek() }, about.peek().seconds);
    trials = mazes;
    tests.value = { trials, verdict: error };
    for (const [index, trial] of trials.entries()) {
      const values = { link: trial.link, require: requirement.peek() };
      const reply = await call("code.mark", values, about.peek().homeworkSeconds);
      const { mark = { verdict: reply.error, fault: "error" } } = reply;
      trials = trials.with(index, { ...trial, mark });
      tests.value = { trials };
      if (mark.is_last) break;
    }
  });
  if (!verdict) return;
  const index = trials.findIndex(({ mark }) => !mark);
  const mark = { verdict, fault: "stopped" };
  tests.value = index < 0 ? { trials, verdict } : { trials: trials.with(index, { ...trials[index], mark }) };
}
