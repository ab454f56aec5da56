// Reading a picture, and reading it again with corrections. Each reading is one step of Undo.
import { signal } from "@preact/signals";
import { closeDialog, openDialog, wantedDialog } from "../panels/parts/dialog.jsx";
import { adjustMaze, replaceMaze, wishedSolver } from "../state/actions.js";
import { showProblem } from "../state/messages.js";
import { scene } from "../state/state.js";
import { bitmapOf, fileOf } from "./bitmaps.js";

/**
 * @typedef {Record<string, any>} Hints
 * @typedef {object} Attempt Corrections that give no maze yet.
 * @property {File} file
 * @property {Hints} hints
 * @property {string} message
 * @property {Record<string, Hints>} [choices]
 * @property {boolean} isOnScreen Whether an earlier reading of the picture is the maze on screen.
 * @property {Attempt | null} before
 */

export const attempt = signal(/** @type {Attempt | null} */ (null));

/** @param {import("../python/queue.js").Call} call @param {Record<string, any>} values */
async function read(call, { file, link, ...values }) {
  const picture = await bitmapOf(file);
  if (!picture) return { error: "The picture is damaged or cut short." };
  const refusal = await call("pictures.check_size", { width: picture.width, height: picture.height });
  if (refusal.error) return refusal;
  const data = new Uint8Array(await file.arrayBuffer());
  const reply = await call("pictures.read", { ...values, picture, data, solver: wishedSolver() });
  if (reply.error) return reply;
  const { reading, hints, underlay, ...opened } = reply;
  const straightened = underlay.pixels && (await fileOf(underlay.pixels, underlay.across));
  return { ...opened, backdrop: null, picture: { file, hints, reading, box: underlay.box, straightened } };
}

/** @param {File} file @returns {Promise<boolean>} Whether it opened. */
export async function openPicture(file) {
  attempt.value = null;
  const onError = (/** @type {string} */ message, /** @type {any} */ { choices }) => {
    if (!choices) return showProblem(`The file “${file.name}” cannot be opened. ${message}`);
    attempt.value = { file, hints: {}, message, choices, isOnScreen: false, before: null };
    openDialog("picture");
  };
  const opened = await replaceMaze(read, { file, hints: {} }, { onError });
  if (opened) closeDialog();
  return Boolean(opened);
}

/** The last correction, so that the next builds on its outcome. @type {Promise<unknown>} */
let correcting = Promise.resolve();

/**
 * Reads the picture again.
 * @param {(hints: Hints) => Hints} change
 * @param {{pointer?: number[], nodes?: number[]}} [more] A spot in the walls' colour, or ends on the maze.
 */
export function correct(change, more = {}) {
  correcting = correcting.then(() => reread(change, more));
  return correcting;
}

/** @type {typeof correct} */
async function reread(change, { pointer, nodes } = {}) {
  const before = attempt.peek();
  const { picture, link, places, ends } = scene.peek() ?? {};
  const { file, hints: earlier } = before ?? picture ?? {};
  if (!file) return;
  const isOnScreen = before?.isOnScreen ?? true;
  const hints = change(earlier);
  // Ends that were moved on the maze stay where they are on the picture.
  const areMoved = !before && String(places) !== String(picture.reading.places);
  const kept = nodes ?? (areMoved && !hints.strokes?.at(-1)?.[0].match(/start|goal/) && [...(ends ?? [])]);
  const moved = kept ? { link, placement: picture.reading.placement, nodes: kept } : null;
  const onError = (/** @type {string} */ message, /** @type {any} */ reply) => {
    if (!reply.choices) return showProblem(message);
    attempt.value = { file, hints: reply.hints, message, choices: reply.choices, isOnScreen, before };
    if (wantedDialog.peek()?.name !== "picture") openDialog("picture");
  };
  const values = { file, hints, moved, pointer };
  if (
    await (isOnScreen ? adjustMaze(read, values, { onError, sameMaze: true }) : replaceMaze(read, values, { onError }))
  )
    attempt.value = null;
}
