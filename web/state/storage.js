// The browser's storage. Every write goes through here, so that the page can say when work is not being kept.
import { setNotice } from "./messages.js";

/** Other sites may share this origin. */
export const PREFIX = `clew ${new URL("./", location.href).pathname} `;

/** A page that is embedded in another leaves no trace. */
export const asksToEmbed = () => new URLSearchParams(location.hash.slice(1)).get("embed") === "1";
export const storesNothing = asksToEmbed();

const NOT_KEPT =
  "This browser's storage is full or switched off, so your work lasts only while this tab is open. " +
  "Copy link or Export keeps it.";

/** The writes that have failed, by what they would store. @type {Map<string, () => unknown>} */
const failed = new Map();

let lastTime = 0;

/** Ids sort by age. */
export function newId() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${lastTime}-${Math.random().toString(36).slice(2, 8)}`;
}

/**
 * Makes a write. The page warns from when one fails until all that failed have been made good.
 * @param {string} subject A later write on the same subject replaces a failed one.
 * @param {() => unknown} write
 */
export async function store(subject, write) {
  if (storesNothing) return false;
  try {
    await write();
    if (!failed.delete(subject)) return true;
  } catch {
    failed.set(subject, write);
  }
  setNotice("storage", failed.size ? { text: NOT_KEPT, actions: { "Try again": retryWrites } } : null);
  return !failed.has(subject);
}

export async function retryWrites() {
  for (const [subject, write] of [...failed]) await store(subject, write);
}

/** @typedef {"localStorage" | "sessionStorage"} Area The second is this tab's alone. */

/** @param {string} name @param {Area} [area] */
export function readSetting(name, area = "localStorage") {
  try {
    return storesNothing ? null : window[area].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value @param {Area} [area] */
export const writeSetting = (name, value, area = "localStorage") =>
  store(`${area} ${name}`, () => window[area].setItem(PREFIX + name, value));

/** @param {string} name */
export const forgetSetting = (name) => store(`localStorage ${name}`, () => localStorage.removeItem(PREFIX + name));

/** Null if it is missing or damaged. @param {string} name @param {Area} [area] */
export function readJson(name, area) {
  try {
    return JSON.parse(readSetting(name, area) ?? "null");
  } catch {
    return null;
  }
}
