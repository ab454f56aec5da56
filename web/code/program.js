// The user's code, which all tabs share, and its earlier versions.
import { signal } from "@preact/signals";
import { createStore, del, entries, set } from "idb-keyval";
import { newId, PREFIX, readJson, readSetting, store, writeSetting } from "../state/storage.js";

/**
 * @typedef {[name: string, text: string][]} Files The main one is first.
 * @typedef {{files: Files, time: number, isKept: boolean}} Version Only those noted at a run expire.
 */

const MAX_RUNS = 20;
/** An edit that removes more than this many characters at once leaves a version behind. */
const LARGE_DELETION = 200;

/** @returns {Files | null} */
function stored() {
  // Clew 1.0 kept one file, as plain text.
  const single = readSetting("code");
  return readJson("program") ?? (single === null ? null : [["solver.py", single]]);
}

/** Null until the user has written any. */
export const ownFiles = signal(stored());
/** Newest first. */
export const versions = signal(/** @type {[id: string, version: Version][]} */ ([]));

const table = createStore(`${PREFIX}code`, "versions");

/** @param {Files} one @param {Files} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export async function loadVersions() {
  // With storage switched off, `entries` throws at once.
  const read = async () => /** @type {[string, Version][]} */ (await entries(table));
  const all = await read().catch(() => []);
  versions.value = all.sort(([, one], [, other]) => other.time - one.time);
  return versions.peek();
}

/** @param {string} id */
export async function deleteVersion(id) {
  await store(`code ${id}`, () => del(id, table));
  await loadVersions();
}

/** @param {Files} files @param {boolean} isKept */
export async function keepVersion(files, isKept) {
  const [id = newId(), twin] = (await loadVersions()).find(([, version]) => isSame(version.files, files)) ?? [];
  await store(`code ${id}`, () => set(id, { files, time: Date.now(), isKept: isKept || twin?.isKept }, table));
  const runs = (await loadVersions()).filter(([, version]) => !version.isKept);
  for (const [old] of runs.slice(MAX_RUNS)) await deleteVersion(old);
}

/** @param {Files} files */
function setFiles(files) {
  ownFiles.value = files;
  writeSetting("program", JSON.stringify(files));
}

/** What it replaces is kept first. @param {Files} files */
export async function replaceFiles(files) {
  const before = ownFiles.peek();
  if (before && !isSame(before, files)) await keepVersion(before, true);
  setFiles(files);
}

/** @param {Files} files @param {string} name @param {string} text @param {number} removed In characters. */
export function edit(files, name, text, removed) {
  if (removed > LARGE_DELETION && ownFiles.peek()) keepVersion(files, true);
  setFiles(files.map((file) => (file[0] === name ? [name, text] : file)));
}

// Another tab's typing shows here too. It is never written back, since by then it may be out of date.
addEventListener("storage", ({ key }) => {
  const files = key === `${PREFIX}program` && stored();
  if (files) ownFiles.value = files;
});
