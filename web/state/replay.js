// One timeline for all the panes: the search comes first, then the route. At rest, the step is the view's.
import { batch, computed, effect, signal } from "@preact/signals";
import { enqueue } from "../python/queue.js";
import { pendingChanges } from "./actions.js";
import { panes, showsCarving } from "./layers.js";
import { showProblem } from "./messages.js";
import { question } from "./questions.js";
import { link, mode, setView, view, viewSetting } from "./state.js";

const SEARCH_SECONDS = 10;
const ROUTE_SECONDS = 1.5;
const LEAST_STEPS_A_SECOND = 10;
const [INTRODUCTION_HURRY, INTRODUCTION_WAIT_MS] = [2, 1500];
const CRAWL_STEPS_A_SECOND = 3;

/** "crawl", or a factor. */
export const speed = signal("1");
export const isPlaying = signal(false);
/** The step while it moves, by playing or scrubbing. */
const playhead = signal(/** @type {number | null} */ (null));
const restingStep = viewSetting("step");
/** How many requests wait for the traces. */
const waiting = signal(0);

const isWanted = computed(
  () => waiting.value > 0 || playhead.value !== null || Boolean(restingStep.value) || panes.value[0]?.isFinished,
);

const traces = question(
  async (call, { link, runs }) => {
    const found = [];
    for (const run of runs) {
      const reply = run ? await call("studying.trace", { link, ...run }) : {};
      if (reply.error) return reply;
      found.push(reply.timeline);
    }
    return { found };
  },
  () => ({ runs: panes.value.map(({ solver, tuning, timeline }) => (timeline ? null : { solver, tuning })) }),
);

/** A timeline for each pane; null until all are here. They are fetched only when a replay is wanted. */
export const timelines = computed(() => {
  if (!isWanted.value || !panes.value.length) return null;
  const all = panes.value.map((pane, index) => pane.timeline ?? traces.value?.found[index]);
  return all.every(Boolean) ? /** @type {import("../types.js").Timeline[]} */ (all) : null;
});

// A question is asked only while something reads it.
effect(() => void timelines.value);

const searchLength = computed(() => Math.max(0, ...(timelines.value ?? []).map(({ length }) => length)));

export const lastStep = computed(() =>
  Math.max(0, ...(timelines.value ?? []).map(({ length }, index) => length + panes.value[index].route.length)),
);

/** Null shows the result alone. */
export const step = computed(() => {
  const wanted = playhead.value ?? restingStep.value ?? (panes.value[0]?.isFinished ? Infinity : null);
  return wanted === null || !timelines.value ? null : Math.max(0, Math.min(Number(wanted), lastStep.value));
});

/** The view, with the step that a replay has got to. */
export const viewNow = () => (playhead.peek() === null ? view.peek() : { ...view.peek(), step: `${step.peek()}` });

/** Goes up to end the present animation, or the wait for it. */
let run = 0;
let isQueued = false;

/** @typedef {(now: number, last: number, isResult: boolean) => number} Jump Gives the new step. */
/** Those that wait for the traces. @type {Jump[]} */
let jumps = [];

/** @param {number | null} [at] */
function halt(at = null) {
  run++;
  isQueued = false;
  jumps = [];
  batch(() => {
    isPlaying.value = false;
    playhead.value = at;
  });
}

/** Stops, and puts the step in the link. @param {number | null} [at] */
export function rest(at = step.peek()) {
  batch(() => {
    if (at !== null) setView({ step: String(at) });
    halt();
  });
}

/**
 * Waits for the changes that were asked for before, and then for the traces.
 * @param {() => void} act Not called if the replay is stopped meanwhile.
 */
async function whenReady(act) {
  const own = ++run;
  isQueued = true;
  while (pendingChanges.size) await Promise.all(pendingChanges);
  if (own !== run) return;
  isQueued = false;
  if (!panes.peek().length) return halt();
  if (traces.error) traces.retry();
  waiting.value++;
  if (!timelines.peek()) await enqueue(async () => {});
  if (own === run && timelines.peek()) act();
  else if (own === run) {
    if (traces.error) showProblem(traces.error);
    halt();
  }
  waiting.value--;
}

/** @param {Jump} choose */
export function jump(choose) {
  isPlaying.value = false;
  jumps.push(choose);
  return whenReady(() => {
    const last = lastStep.peek();
    let at = step.peek();
    for (const each of jumps.splice(0)) at = Math.max(0, Math.min(each(at ?? last, last, at === null), last));
    rest(at);
  });
}

/** @param {number} by Stepping forward from the finished picture begins the search. */
export const stepBy = (by) => jump((now, _, isResult) => (isResult && by > 0 ? 0 : now) + by);

/** Shows a step without putting it in the link. @param {number} share Of the whole replay. */
export function scrub(share) {
  isPlaying.value = false;
  return whenReady(() => halt(Math.round(share * lastStep.peek())));
}

/** @param {number} position */
function stepsASecond(position) {
  if (speed.peek() === "crawl") return CRAWL_STEPS_A_SECOND;
  const search = searchLength.peek();
  const pace = position < search ? search / SEARCH_SECONDS : (lastStep.peek() - search) / ROUTE_SECONDS;
  return Math.max(LEAST_STEPS_A_SECOND, pace) * Number(speed.peek());
}

/** @param {{hurry?: number, leavesStep?: boolean, cue?: Promise<unknown>}} [options] It stands still until the cue. */
export function play({ hurry = 1, leavesStep = true, cue } = {}) {
  isPlaying.value = true;
  return whenReady(() => {
    const own = run;
    let position = (step.peek() ?? Infinity) < lastStep.peek() ? Number(step.peek()) : 0;
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      if (own !== run) return;
      position += (hurry * stepsASecond(position) * Math.max(0, Math.min(now - before, 100))) / 1000;
      before = now;
      playhead.value = Math.floor(position);
      if (position < lastStep.peek()) requestAnimationFrame(advance);
      else rest(leavesStep ? step.peek() : null);
    };
    playhead.value = position;
    Promise.resolve(cue).then(() => requestAnimationFrame(advance));
  });
}

/** Plays the search once to a new visitor. Whatever they do, other than to the replay, shows the result at once. */
export function introduce() {
  // Painting would slow Python's start, unless that is waiting for the network.
  const cue = new Promise((go) => {
    addEventListener("python-ready", go);
    setTimeout(go, INTRODUCTION_WAIT_MS);
  });
  play({ hurry: INTRODUCTION_HURRY, leavesStep: false, cue });
  const own = run;
  const end = (/** @type {Event & {key?: string}} */ { target, key }) => {
    const isForReplay = key === " " || (target instanceof Element && target.closest("#transport"));
    if (own === run && !isForReplay) halt();
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, end, { once: true, capture: true });
}

export const togglePlay = () => (isPlaying.peek() ? rest() : play());

// A replay belongs to its maze and mode. One that waits behind a change is meant for what that change brings.
effect(() => {
  void [link.value, mode.value, showsCarving.value];
  if (!isQueued) halt();
});
