// What Python says about the step on screen.
import { computed, signal } from "@preact/signals";
import { panes } from "../state/layers.js";
import { question } from "../state/questions.js";
import { step } from "../state/replay.js";
import { link, viewSetting } from "../state/state.js";

/**
 * @typedef {{node: number, place: string, detail: string, is_new: boolean}} Entry
 * @typedef {{title: string, order: string, count: number, entries: Entry[]}} Frontier
 * @typedef {{node: number, parent: number, main: string, small: string, is_waiting: boolean}} Label
 * @typedef {{run: string, step: number, length: number, sentence: string, lines: string[], lit: number[], frontiers: Frontier[],
 *   taken: Entry | null, labels: Label[], legend: string, answers: number[]}} Moment
 */

/** In a comparison, the pane that the user wants explained. */
export const wantedPane = signal(0);
export const paneNumber = computed(() => (wantedPane.value < panes.value.length ? wantedPane.value : 0));

/** Python can explain its own algorithms, but not the user's code. */
export const pane = computed(() => {
  const chosen = panes.value[paneNumber.value];
  return chosen && chosen.solver !== "yours" ? chosen : null;
});

/** Names the run that is explained. */
export const run = computed(() => JSON.stringify([link.value, pane.value?.solver, pane.value?.tuning]));

export const canGuess = computed(() => Boolean(pane.value) && pane.value?.solver !== "carving");
const think = viewSetting("think");
export const isGuessing = computed(() => think.value === "guess" && canGuess.value);

/** The nodes in sight, if they are large enough to write in. */
export const legibleNodes = signal(/** @type {number[]} */ ([]));

export const explaining = question(
  async (call, { run, ...values }) => ({ ...(await call("lecture.explain", values)), run, step: values.step }),
  () =>
    pane.value && {
      run: run.value,
      solver: pane.value.solver,
      tuning: pane.value.tuning,
      step: step.value ?? 0,
      nodes: step.value === null ? [] : legibleNodes.value,
      is_guessing: isGuessing.value,
    },
);

/** While the replay runs, this may be a step or two behind. It is never of another run. */
export const moment = computed(() => {
  /** @type {Moment | null} */
  const latest = explaining.latest;
  return latest?.run === run.value ? latest : null;
});
