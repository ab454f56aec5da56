// My mazes: one record for each maze, shared by all tabs. Only untouched generated mazes expire.
import { signal } from "@preact/signals";
import { createStore, get, promisifyRequest, values } from "idb-keyval";
import { newId, PREFIX, store, storesNothing } from "./storage.js";

/**
 * @typedef {Omit<import("../types.js").Step, "key"> & {
 *   name: string, time: number, isKept: boolean, thumbnail?: {link: string, picture: Blob}}} SavedMaze
 */

const MAX_UNTOUCHED = 30;

const table = createStore(`${PREFIX}mazes`, "mazes");
const tabs = new BroadcastChannel(`${PREFIX}mazes`);

/** Goes up when any tab has changed the list. */
export const revision = signal(0);
tabs.onmessage = () => revision.value++;

/** Where a maze is saved, if another tab has changed it meanwhile. @type {Map<string, string>} */
const forks = new Map();

/** Newest first. @returns {Promise<SavedMaze[]>} */
export async function listMazes() {
  const all = storesNothing ? [] : await values(table).catch(() => []);
  return all.sort((one, other) => other.time - one.time);
}

/** @param {string} id @returns {Promise<SavedMaze | undefined>} */
export const findMaze = (id) => get(id, table).catch(() => undefined);

/**
 * Changes the table in one transaction, so that no other tab comes between a read and its write.
 * @param {string} subject
 * @param {(mazes: IDBObjectStore) => unknown} change
 */
export const changeMazes = (subject, change) =>
  store(`maze ${subject}`, async () => {
    await table("readwrite", (mazes) => Promise.all([promisifyRequest(mazes.transaction), change(mazes)]));
    tabs.postMessage("changed");
    revision.value++;
  });

/** @param {string} id @param {Partial<SavedMaze>} changes */
export const updateMaze = (id, changes) =>
  changeMazes(`${id} ${Object.keys(changes)}`, async (mazes) => {
    const maze = await promisifyRequest(mazes.get(id));
    if (maze) mazes.put({ ...maze, ...changes }, id);
  });

/**
 * Keeps a maze as it is at a step.
 * @param {import("../types.js").Step} step
 * @param {string[]} knownLinks If the stored maze is none of these, another tab has changed it, and both are kept.
 * @param {{scene?: import("../types.js").Scene, isEdit?: boolean}} [change] Without a scene, no record is added.
 */
export function saveMaze({ key, ...step }, knownLinks, { scene, isEdit = false } = {}) {
  const isWork = isEdit || (scene && !scene.isGenerated);
  // Safari otherwise clears a site that has not been used for seven days.
  if (isWork && !storesNothing) navigator.storage?.persist?.().catch(() => {});
  return changeMazes(step.id, async (mazes) => {
    let id = forks.get(step.id) ?? step.id;
    /** @type {SavedMaze | undefined} */
    const stored = await promisifyRequest(mazes.get(id));
    const isForeign = stored && stored.link !== step.link && !knownLinks.includes(stored.link);
    if (!scene && (!stored || isForeign)) return;
    if (isForeign) {
      id = newId();
      forks.set(step.id, id);
    }
    const name = stored?.name ?? step.origin?.name ?? step.picture?.file?.name ?? scene?.title;
    const isKept = Boolean(stored?.isKept || isWork);
    mazes.put({ ...stored, ...step, id, name, isKept, time: Date.now() }, id);
    if (!stored && !isKept) await expire(mazes);
  });
}

/** @param {IDBObjectStore} mazes */
async function expire(mazes) {
  /** @type {SavedMaze[]} */
  const all = await promisifyRequest(mazes.getAll());
  const untouched = all.filter(({ isKept }) => !isKept).sort((one, other) => other.time - one.time);
  for (const { id } of untouched.slice(MAX_UNTOUCHED)) mazes.delete(id);
}
