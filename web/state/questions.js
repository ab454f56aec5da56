// Whatever Python can work out about the maze on screen, as signals that cannot go stale.
import { computed, effect, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { enqueue } from "../python/queue.js";
import { link } from "./state.js";

/**
 * @typedef {Record<string, any>} Values
 * @typedef {string | ((call: import("../python/queue.js").Call, values: Values) => Promise<any>)} Request
 *   The name of one call, or a function that makes the calls.
 */

const STOPPED = "Stopped before it finished.";

/** @param {Request} request @param {import("../python/queue.js").Call} call @param {Values} values */
export const send = (request, call, values) =>
  typeof request === "string" ? call(request, values) : request(call, values);

/** Lists and plain objects are compared by content; files and typed arrays by identity. @returns {boolean} */
function isSame(/** @type {any} */ one, /** @type {any} */ other) {
  const isPlain = (/** @type {any} */ value) => Array.isArray(value) || value?.constructor === Object;
  if (one === other || !isPlain(one) || !isPlain(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

/**
 * A standing question. It is asked only while a view or an effect reads it, and again whenever the maze or its
 * values change. An answer belongs to the maze and the values that gave it, and goes when they do.
 * @param {Request} request
 * @param {() => Values | null | undefined | false | ""} [valuesOf] It may read signals. Nothing is asked without values.
 * @param {{aboutMaze?: boolean}} [options] A question about the maze is given its `link`.
 */
export function question(request, valuesOf = () => ({}), { aboutMaze = true } = {}) {
  /** @type {Values | null} */
  let before = null;
  const wanted = computed(() => {
    const own = (!aboutMaze || link.value) && valuesOf();
    const values = own ? { ...(aboutMaze && { link: link.value }), ...own } : null;
    if (!isSame(values, before)) before = values;
    return before;
  });

  /** @type {Values | null} */
  let sent = null;
  /** @type {(() => void) | null} */
  let stopAsking = null;
  const last = signal(/** @type {{values: Values, reply: any} | null} */ (null), {
    watched() {
      stopAsking = effect(() => void ask(wanted.value));
    },
    unwatched() {
      stopAsking?.();
      stopAsking = null;
    },
  });

  /** @param {Values | null} values */
  async function ask(values) {
    if (!values || values === sent) return;
    sent = values;
    const isWanted = () => Boolean(stopAsking) && values === wanted.peek();
    let hasBegun = false;
    const reply = await enqueue(async (call) => {
      hasBegun = isWanted();
      return hasBegun ? send(request, call, values) : null;
    });
    if (hasBegun) last.value = { values, reply: reply ?? { error: STOPPED } };
    else if (sent === values) {
      // Cancel is meant for the work under way, and not for the questions that waited behind it.
      sent = null;
      if (isWanted()) ask(values);
    }
  }

  const reply = computed(() => (last.value?.values === wanted.value ? last.value?.reply : null));
  return {
    /** The answer; null until it comes, and if it is an error. @returns {any} */
    get value() {
      return reply.value?.error ? null : reply.value;
    },
    /** The answer or, until it comes, the one before: for a preview that should not blink. @returns {any} */
    get latest() {
      return last.value?.reply.error ? null : (last.value?.reply ?? null);
    },
    /** @returns {string | undefined} */
    get error() {
      return reply.value?.error;
    },
    retry() {
      sent = last.value = null;
      ask(wanted.peek());
    },
  };
}

/**
 * A question that lasts as long as its component. `valuesOf` must take what varies from signals, not from props.
 * @type {typeof question}
 */
export const useQuestion = (request, valuesOf, options) => useMemo(() => question(request, valuesOf, options), []);
