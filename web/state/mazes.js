// My mazes: one record for each maze, shared by all tabs. Only untouched generated mazes expire.
import { signal } from "@preact/signals";
import { createStore, promisifyRequest, values } from "idb-keyval";
import { newId, PREFIX, store, storesNothing } from "./storage.js";
import { withFiles, writeEitherWay } from "./stored-files.js";

/**
 * @typedef {Omit<import("../types.js").Step, "key"> & {
 *   name: string, time: number, isKept: boolean, thumbnail?: {link: string, picture: Blob},
 *   earlier?: {link: string, backdrop?: Uint8Array | null, time: number}[]}} SavedMaze Earlier versions come from release 1.0.
 */

const MAX_UNTOUCHED = 30;

const table = createStore(`${PREFIX}mazes`, "mazes");
const tabs = new BroadcastChannel(`${PREFIX}mazes`);

/** Goes up when any tab has changed the list. */
export const revision = signal(0);
tabs.onmessage = () => revision.value++;

/** Where each maze is saved: not under its own id, if it was there already or another tab has changed it. @type {Map<string, string>} */
const savedAs = new Map();

/** Newest first. @returns {Promise<SavedMaze[]>} */
export async function listMazes() {
  // Where storage is denied, opening it throws at once.
  const read = async () => (storesNothing ? [] : values(table));
  const all = await read().catch(() => []);
  return all.map(withFiles).sort((one, other) => other.time - one.time);
}

/**
 * Changes the table in one transaction, so that no other tab comes between a read and its write.
 * @template Value
 * @param {string} subject
 * @param {Value} value What is to be stored. `change` is given it in a form that this browser takes.
 * @param {(mazes: IDBObjectStore, value: Value) => unknown} change
 */
export const changeMazes = (subject, value, change) =>
  store(`maze ${subject}`, async () => {
    await writeEitherWay(value, (storable) =>
      table("readwrite", (mazes) => Promise.all([promisifyRequest(mazes.transaction), change(mazes, storable)])),
    );
    tabs.postMessage("changed");
    revision.value++;
  });

/** @param {SavedMaze[]} list */
export const putMazes = (list) =>
  changeMazes(list[0]?.id, list, (mazes, storable) => storable.map((maze) => mazes.put(maze, maze.id)));

/** @param {string} id */
export const deleteMaze = (id) => changeMazes(id, id, (mazes) => mazes.delete(id));

/** @param {string} id @param {Partial<SavedMaze>} changes */
export const updateMaze = (id, changes) =>
  changeMazes(`${id} ${Object.keys(changes)}`, changes, async (mazes, storable) => {
    const maze = await promisifyRequest(mazes.get(id));
    if (maze) mazes.put({ ...maze, ...storable }, id);
  });

let hasAskedToPersist = storesNothing;

/** Safari otherwise clears a site that has not been used for seven days. Firefox asks the user, so once is enough. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/**
 * Keeps a maze as it is at a step.
 * @param {import("../types.js").Step} step
 * @param {string[]} knownLinks If the stored maze is none of these, another tab has changed it, and both are kept.
 * @param {{scene?: import("../types.js").Scene, isEdit?: boolean}} [change] Without a scene, no record is added.
 */
export function saveMaze({ key, ...step }, knownLinks, { scene, isEdit = false } = {}) {
  const isWork = isEdit || (scene && !scene.isGenerated && !scene.isExample && !knownLinks.length);
  if (isWork) askToPersist();
  return changeMazes(step.id, step, async (mazes, storable) => {
    /** @type {SavedMaze | undefined} */
    const own = await promisifyRequest(mazes.get(savedAs.get(step.id) ?? step.id));
    /** @type {SavedMaze[]} */
    const all = own || !scene ? [] : await promisifyRequest(mazes.getAll());
    // A file that is opened twice is one maze.
    const stored = own ?? all.find(({ link }) => link === step.link);
    const isForeign = stored && stored.link !== step.link && !knownLinks.includes(stored.link);
    if (!scene && (!stored || isForeign)) return;
    const id = isForeign ? newId() : (stored?.id ?? step.id);
    savedAs.set(step.id, id);

    const name = stored?.name ?? step.origin?.name ?? step.picture?.file?.name ?? scene?.title;
    const time = stored?.isKept && stored.link === step.link ? stored.time : Date.now();
    mazes.put({ ...stored, ...storable, id, name, time, isKept: Boolean(stored?.isKept || isWork) }, id);
    if (stored) return;
    const untouched = all.filter(({ isKept }) => !isKept).sort((one, other) => other.time - one.time);
    for (const expired of untouched.slice(MAX_UNTOUCHED - 1)) mazes.delete(expired.id);
  });
}
