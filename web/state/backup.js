// All of My mazes as one file: JSON, with pictures and files in base 64.
import { promisifyRequest } from "idb-keyval";
import { changeMazes, listMazes } from "./mazes.js";
import { newId } from "./storage.js";

const FORMAT = { format: "clew-mazes", version: 1 };

/** @param {Blob} blob @returns {Promise<string>} */
const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

/** @param {any} value @returns {Promise<any>} */
async function packed(value) {
  if (value instanceof Uint8Array) return { $bytes: await base64(new Blob([/** @type {BlobPart} */ (value)])) };
  if (value instanceof Blob)
    return { $file: await base64(value), type: value.type, name: /** @type {File} */ (value).name };
  if (Array.isArray(value)) return Promise.all(value.map(packed));
  if (value?.constructor !== Object) return value;
  const parts = await Promise.all(Object.values(value).map(packed));
  return Object.fromEntries(Object.keys(value).map((key, index) => [key, parts[index]]));
}

/** @param {string} _key @param {any} value */
function unpacked(_key, value) {
  const text = value?.$bytes ?? value?.$file;
  if (typeof text !== "string") return value;
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return "$file" in value ? new File([bytes], value.name ?? "", { type: value.type }) : bytes;
}

export async function backUp() {
  const mazes = (await listMazes()).map(({ thumbnail, ...maze }) => maze);
  return JSON.stringify({ ...FORMAT, mazes: await packed(mazes) });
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
  const isSafe = await changeMazes("backup", async (mazes) => {
    /** @type {import("./mazes.js").SavedMaze[]} */
    const present = await promisifyRequest(mazes.getAll());
    for (const { thumbnail, ...maze } of backup.mazes) {
      if (present.some(({ link, name }) => link === maze.link && name === maze.name)) continue;
      const id = present.some((other) => other.id === maze.id) ? newId() : maze.id;
      mazes.put({ ...maze, id }, id);
      added++;
    }
  });
  return isSafe ? { added } : { error: "This browser's storage is full or switched off." };
}
