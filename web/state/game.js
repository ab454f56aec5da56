// The game: a walk through the maze, trailing a thread. Each puzzle's game is kept, and goes on where it stopped.
import { computed, signal } from "@preact/signals";
import { question } from "./questions.js";
import { hasEnds, scene } from "./state.js";
import { readJson, writeSetting } from "./storage.js";

/** @typedef {{thread: number[], visited: number[], moves: number, hints: number, seconds: number}} Game */

const GAMES_KEPT = 12;
const SAVING_DELAY_MS = 400;

/** The tables of `playing.ways`. */
export const ways = question("playing.ways", () => hasEnds.value && {});

/** By the puzzle's name, the latest last. @returns {Record<string, Game>} */
const storedGames = () => readJson("games") ?? {};

const games = signal(storedGames());

/** @type {import("@preact/signals").ReadonlySignal<Game | null>} */
export const game = computed(() => {
  if (!ways.value || !scene.value) return null;
  const [start] = scene.value.ends;
  return games.value[ways.value.name] ?? { thread: [start], visited: [start], moves: 0, hints: 0, seconds: 0 };
});

/** The node that the walker is on, or -1. */
export const here = computed(() => game.value?.thread.at(-1) ?? -1);

export const isWon = computed(() => scene.value?.ends.includes(here.value, 1) ?? false);

/** @type {Record<string, Game | undefined>} */
let unsaved = {};
let savingTimer = 0;

/** Other tabs' games are read again first, so that none is written over. */
function save() {
  clearTimeout(savingTimer);
  savingTimer = 0;
  if (!Object.keys(unsaved).length) return;
  const others = Object.entries(storedGames()).filter(([name]) => !(name in unsaved));
  writeSetting("games", JSON.stringify(Object.fromEntries([...others, ...Object.entries(unsaved)].slice(-GAMES_KEPT))));
  unsaved = {};
}
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);

/** @param {Partial<Game> | null} changes Null starts again. */
export function changeGame(changes) {
  if (!game.value) return;
  const { name } = ways.value;
  const { [name]: _, ...others } = games.value;
  unsaved[name] = changes ? { ...game.value, ...changes } : undefined;
  games.value = unsaved[name] ? { ...others, [name]: unsaved[name] } : others;
  savingTimer ||= setTimeout(save, SAVING_DELAY_MS);
}

/** @param {number} node @param {number} side */
export const neighbour = (node, side) => node + ways.value.offsets[ways.value.kinds?.[node] ?? 0][side];

/** @param {number} bits @returns {number[]} */
const sidesIn = (bits) => [0, 1, 2, 3, 4, 5, 6, 7].filter((side) => (bits >> side) & 1);

/** @param {number} [node] */
export const openSides = (node = here.value) => sidesIn(ways.value?.exits[node] ?? 0);

/** The side by which the thread came. */
export const sideBack = () => openSides().find((side) => neighbour(here.value, side) === game.value?.thread.at(-2));

/** @param {number} side An open one. */
export function move(side) {
  if (!game.value || isWon.value) return;
  const { thread, visited, moves } = game.value;
  const next = neighbour(here.value, side);
  changeGame({
    thread: side === sideBack() ? thread.slice(0, -1) : [...thread, next],
    visited: visited.includes(next) ? visited : [...visited, next],
    moves: moves + 1,
  });
}

const visited = computed(() => game.value?.visited ?? []);

/** [node] -> 1 where the walker has been, or could see to from there. */
export const seen = computed(() => {
  const flags = new Uint8Array(scene.value?.inside.length ?? 0);
  const { around } = ways.value ?? {};
  for (const node of visited.value) {
    flags[node] = 1;
    for (const side of openSides(node)) flags[neighbour(node, side)] = 1;
    // A block's walls are the blocks round it.
    for (const side of sidesIn(around?.sides[node] ?? 0)) flags[node + around.offsets[side]] = 1;
  }
  return flags;
});
