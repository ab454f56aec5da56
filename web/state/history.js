// This tab's Undo history. The steps lie in IndexedDB, and their order in the tab's own sessionStorage.
import { batch, signal } from "@preact/signals";
import { createStore, delMany, getMany, keys, set } from "idb-keyval";
import { saveMaze } from "./mazes.js";
import { newId, PREFIX, readJson, store, writeSetting } from "./storage.js";
import { withFiles, writeEitherWay } from "./stored-files.js";

/** @typedef {import("../types.js").Step} Step */

/** For one tab; and for all tabs, the closed ones too. */
const LIMITS = { own: { count: 500, bytes: 2 ** 28 }, stored: { count: 2000, bytes: 2 ** 27 } };

const table = createStore(`${PREFIX}undo`, "steps");

export const steps = signal(/** @type {Step[]} */ ([]));
export const position = signal(-1);

/** Resolves once the history from before a reload is back. */
export const restored = restore().catch(() => {});

async function restore() {
  /** @type {{keys: string[], position: number} | null} */
  const order = readJson("undo", "sessionStorage");
  if (!order) return;
  const found = await getMany(order.keys, table);
  steps.value = found.filter(Boolean).map(withFiles);
  position.value = found.slice(0, order.position + 1).filter(Boolean).length - 1;
}

/** @param {Step[]} list @param {number} index */
function arrange(list, index) {
  batch(() => {
    steps.value = list;
    position.value = index;
  });
  writeSetting("undo", JSON.stringify({ keys: list.map(({ key }) => key), position: index }), "sessionStorage");
}

/** How many of the oldest steps are past the limits. @param {string[]} all Their keys, oldest first. */
function surplus(all, { count, bytes } = LIMITS.own) {
  let total = 0;
  const lastToGo = all.findLastIndex((key, index) => {
    total += Number(key.split("-").at(-1));
    return index < all.length - 1 && (total > bytes || index < all.length - count);
  });
  return lastToGo + 1;
}

/** The links that this tab has known a maze by. @param {string} id */
const linksOf = (id) => steps.peek().flatMap((step) => (step.id === id ? step.link : []));

/**
 * Adds a step, and keeps its maze in My mazes.
 * @param {import("../types.js").Scene} scene
 * @param {{isEdit?: boolean, amends?: boolean, isSaved?: boolean}} [how] A growing stroke amends its step.
 */
export function record(scene, { isEdit = false, amends = false, isSaved = false } = {}) {
  const { id, link, origin, picture, backdrop, wishes } = scene;
  const files = [picture?.file, picture?.straightened, origin?.file, ...Object.values(wishes?.files ?? {})];
  const bytes = files.reduce((sum, file) => sum + (file?.size ?? 0), link.length + (backdrop?.length ?? 0));
  const step = { key: `${newId()}-${bytes}`, id, link, origin, picture, backdrop, wishes };
  if (!isSaved) saveMaze(step, linksOf(id), { scene, isEdit });
  const end = position.peek() + (amends ? 0 : 1);
  const replaced = amends ? [steps.peek()[end].key] : [];
  const list = [...steps.peek().slice(0, end), step];
  list.splice(0, surplus(list.map(({ key }) => key)));
  arrange(list, list.length - 1);
  store("undo", async () => {
    await writeEitherWay(step, (storable) => set(step.key, storable, table));
    const all = /** @type {string[]} */ (await keys(table));
    await delMany([...replaced, ...all.slice(0, surplus(all, LIMITS.stored))], table);
  });
}

/**
 * @param {number} index
 * @param {boolean} [isUndoing] Undo and Redo change the maze in My mazes; the browser's Back does not.
 */
export function moveTo(index, isUndoing = false) {
  const list = steps.peek();
  const [from, to] = [list[position.peek()], list[index]];
  if (isUndoing && from) {
    // Undoing a whole drawing, on the way to an earlier maze, must not empty it.
    const newest = from.id === to.id ? to : list.findLast(({ id }) => id === from.id);
    if (newest) saveMaze(newest, linksOf(from.id));
  }
  arrange(list, index);
}
