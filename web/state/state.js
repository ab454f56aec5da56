// What is on screen. Every control, caption and table, and the address, is derived from these two signals.
import { computed, signal } from "@preact/signals";
import { storesNothing } from "./storage.js";

/** Null while a link opens, and after one has failed. Only state/actions.js sets it. */
export const scene = signal(/** @type {import("../types.js").Scene | null} */ (null));

/** How the maze is being looked at, as a link says it. */
export const view = signal(/** @type {import("../types.js").View} */ ({}));

/** @param {import("../types.js").View} settings Undefined, or "", puts a setting back to its default. */
export function setView(settings) {
  const before = view.peek();
  if (Object.entries(settings).every(([name, value]) => (before[name] ?? "") === (value ?? ""))) return;
  view.value = Object.fromEntries(Object.entries({ ...before, ...settings }).filter(([, value]) => value));
}

/** One setting of the view, so that what reads it is not woken by the others. @param {string} name */
export const viewSetting = (name) => computed(() => view.value[name]);

export const link = computed(() => scene.value?.link);

export const mode = computed(() => view.value.mode ?? "solve");

export const isEmbedded = computed(() => storesNothing);

/** A file that marks no ends has no route until the user has picked them. */
export const hasEnds = computed(() => {
  if (!scene.value) return false;
  const { picture, origin, places } = scene.value;
  const areGuessed = origin?.reading?.needsEnds && String(origin.reading.places) === String(places);
  return !picture?.reading?.needsEnds && !areGuessed;
});

export const showsRoute = computed(() => hasEnds.value && mode.value !== "play" && view.value.route !== "hidden");

export const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
