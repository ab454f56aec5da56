import { $ } from "./dom.js";
import { indexTrace } from "./python/timeline.js";
import { revive } from "./python/wire.js";
import { newId } from "./state/storage.js";

/**
 * What the build wrote into the page.
 * @type {{
 *   files: import("./python/start.js").Files & {worker: string},
 *   stock: {json: string, arrays: {type: string, values: number[]}[]},
 *   gallery: Record<string, {title: string, link: string, picture: string}[]>,
 *   catalogue: {
 *     generators: Record<string, {title: string, about: string}>,
 *     solvers: Record<string, {title: string, about: string, tunings: string[]}>,
 *     settings: Record<"recipe" | "tuning" | "style", Record<string, import("./panels/parts/settings.jsx").Setting>>,
 *     marks: {frontier: number, reached: number, retreated: number},
 *     limits: Record<string, number>,
 *   },
 * }}
 */
const build = JSON.parse($("build").textContent);

export const { files, catalogue, gallery } = build;

/** @type {Record<string, {from: (values: number[]) => unknown}>} */
const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

const { events, ...stock } = revive(
  build.stock.json,
  build.stock.arrays.map(({ type, values }) => ARRAYS[type].from(values)),
);

/** @type {import("./types.js").Scene} */
export const stockScene = { ...stock, id: newId(), timeline: indexTrace(events) };
