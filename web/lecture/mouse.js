// A robot mouse in a replay: where it is and faces, the walls that it knows, and what it has written on cells.
import { computed } from "@preact/signals";
import { useLayer } from "../state/layers.js";
import { step, timelines } from "../state/replay.js";
import { scene } from "../state/state.js";
import { drawCells, drawPointer } from "../view/overlay.js";
import { drawLabels, legibleIn } from "./labels.js";

/**
 * @typedef {object} MouseLog As model/mouse_log.py gives it.
 * @property {Float32Array} poses Row, column and heading for each step.
 * @property {Int32Array} changes Step, what changed, node and value for each change.
 * @property {string[]} words
 * @property {[number, string][]} captions
 */

const [WALLS, TEXT, COLOUR] = [0, 1, 2];

/** The mouse's notes after `now`. @param {MouseLog} log @param {number} size @param {number} now */
function notesAt({ changes }, size, now) {
  const notes = [new Uint8Array(size), new Int32Array(size), new Int32Array(size)];
  for (let at = 0; at < changes.length && changes[at] <= now; at += 4) {
    notes[changes[at + 1]][changes[at + 2]] = changes[at + 3];
  }
  return notes;
}

/** For each pane that replays a mouse. */
const mice = computed(() =>
  (timelines.value ?? []).map(({ mouse: log, length, first }) => {
    if (!log || step.value === null) return null;
    const now = Math.min(step.value, length);
    return { log, now, notes: notesAt(log, first.length - 1, now) };
  }),
);

/** Half a cell on, the mouse is between two cells, or four. @param {import("../view/overlay.js").Easel} easel */
function pointOf({ geometry }, /** @type {number} */ row, /** @type {number} */ column) {
  const across = Number(scene.value?.grid.columns);
  const [one, other] = [Math.floor, Math.ceil].map((round) => geometry.centre(round(row) * across + round(column)));
  return /** @type {import("../types.js").Point} */ ([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]);
}

/** @type {import("../state/layers.js").Layer} */
const layer = {
  status() {
    const [mouse, another] = mice.value;
    const isRunning = mouse && another === undefined && 3 * (mouse.now + 1) < mouse.log.poses.length;
    const caption =
      isRunning && mouse.log.captions.findLast((/** @type {[number, string]} */ [since]) => since <= mouse.now)?.[1];
    return caption ? { text: `${caption}.`, aside: "Faint walls are those that the mouse has not seen." } : null;
  },
  picture(index) {
    const mouse = mice.value[index];
    if (!mouse) return null;
    const written = new Set(scene.value?.ends.filter((node) => mouse.notes[TEXT][node]));
    return { knownWalls: /** @type {Uint8Array} */ (mouse.notes[WALLS]), written };
  },
  under(easel, index) {
    const { log, notes } = mice.value[index] ?? {};
    notes?.[COLOUR].forEach((word, node) => void (word && drawCells(easel, [node], `${log?.words[word]}66`)));
  },
  over(easel, index) {
    const mouse = mice.value[index];
    if (!mouse) return;
    const [row, column, heading] = mouse.log.poses.subarray(3 * mouse.now);
    const point = pointOf(easel, row, column);
    const beneath = easel.geometry.locate(point);
    drawLabels(
      easel,
      legibleIn(easel)
        .filter((node) => node !== beneath)
        .map((node) => ({ node, main: mouse.log.words[mouse.notes[TEXT][node]] })),
    );
    const angle = (heading * Math.PI) / 4;
    drawPointer(easel, point, [Math.sin(angle), -Math.cos(angle)]);
  },
};

export default function Mouse() {
  useLayer(layer);
  return null;
}
