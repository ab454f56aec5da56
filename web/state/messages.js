// What the page has to say beside its results. panels/parts/notices.jsx shows it.
import { signal } from "@preact/signals";

/** @typedef {{text: string, actions?: Record<string, () => unknown>}} Message With buttons, by their labels. */

export const problem = signal(/** @type {Message | null} */ (null));
export const standing = signal(/** @type {Record<string, Message | null>} */ ({}));
export const passing = signal("");
export const spoken = signal("");

/** @param {string} text An empty text clears the problem. @param {Message["actions"]} [actions] Ways out. */
export function showProblem(text, actions) {
  problem.value = text ? { text, actions } : null;
}

/** Says something for as long as it is true. @param {string} topic @param {Message | null} message */
export function setNotice(topic, message) {
  standing.value = { ...standing.peek(), [topic]: message };
}

let passingTimer = 0;

/** @param {string} text @param {number} [seconds] */
export function toast(text, seconds = 3 + text.length / 20) {
  passing.value = text;
  clearTimeout(passingTimer);
  if (text) passingTimer = setTimeout(() => toast(""), 1000 * seconds);
}

/** For screen readers only. @param {string} text */
export function speak(text) {
  spoken.value = text;
}
