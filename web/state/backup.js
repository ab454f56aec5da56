// All of My mazes as one file: JSON, with pictures and files in base 64.
import { promisifyRequest } from "idb-keyval";
import { changeMazes, listMazes } from "./mazes.js";
import { newId } from "./storage.js";
import { withFiles, withoutFiles } from "./stored-files.js";

const FORMAT = { format: "clew-mazes", version: 1 };

/** So many bytes go to `fromCharCode` at once, which has a limit on its arguments. */
const PIECE = 8192;

/** @param {string} _key @param {unknown} value */
function packed(_key, value) {
  if (!(value instanceof Uint8Array)) return value;
  let letters = "";
  for (let from = 0; from < value.length; from += PIECE)
    letters += String.fromCharCode(...value.subarray(from, from + PIECE));
  return { $bytes: btoa(letters) };
}

/** @param {string} _key @param {any} value */
const unpacked = (_key, value) =>
  typeof value?.$bytes === "string" ? Uint8Array.from(atob(value.$bytes), (letter) => letter.charCodeAt(0)) : value;

export async function backUp() {
  const mazes = (await listMazes()).map(({ thumbnail, ...maze }) => maze);
  return JSON.stringify({ ...FORMAT, mazes: await withoutFiles(mazes) }, packed);
}

/** @param {any} maze */
const isWhole = (maze) =>
  ["id", "link", "name"].every((key) => typeof maze?.[key] === "string") && Number.isFinite(maze.time);

/**
 * Adds the mazes that are not here already. One that has changed since the backup is kept in both forms.
 * @param {Blob} file
 * @returns {Promise<{added: number} | {error: string}>}
 */
export async function restore(file) {
  const backup = await file
    .text()
    .then((text) => JSON.parse(text, unpacked))
    .catch(() => null);
  if (backup?.format === FORMAT.format && backup.version > FORMAT.version) {
    return { error: "It was made by a newer version of Clew: reload the page to update." };
  }
  if (backup?.format !== FORMAT.format || !Array.isArray(backup.mazes) || !backup.mazes.every(isWhole)) {
    return { error: "It is not a backup of My mazes, or it is damaged. To open one maze, use Open file." };
  }
  let added = 0;
  const isSafe = await changeMazes("backup", withFiles(backup.mazes), async (mazes, saved) => {
    added = 0;
    /** @type {import("./mazes.js").SavedMaze[]} */
    const present = await promisifyRequest(mazes.getAll());
    for (const { thumbnail, ...maze } of saved) {
      if (present.some(({ link, name }) => link === maze.link && name === maze.name)) continue;
      const id = present.some((other) => other.id === maze.id) ? newId() : maze.id;
      mazes.put({ ...maze, id }, id);
      added++;
    }
  });
  return isSafe ? { added } : { error: "This browser's storage is full or switched off." };
}
