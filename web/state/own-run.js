import { computed, signal } from "@preact/signals";
import { link } from "./state.js";

/**
 * The last run of the user's own code. The code pane sets it, and clears it when the code changes.
 * @typedef {{row: import("../types.js").TableRow, timeline: import("../types.js").Timeline}} Outcome
 */
export const lastRun = signal(/** @type {{link: string, outcome: Outcome} | null} */ (null));

/** That run, if it was on the maze on screen. */
export const ownRun = computed(() => (lastRun.value?.link === link.value ? lastRun.value?.outcome : null));
