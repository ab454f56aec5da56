// The keyboard's place in the maze.
import { tool } from "../state/layers.js";
import { scene } from "../state/state.js";
import { moveEnd } from "./pointer.js";
import { camera, cursor, geometry, redraw } from "./stage.js";
import { hideTip, inspect } from "./tip.jsx";

/** @type {Record<string, import("../types.js").Point>} */
export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Far enough to cross the gap between two floors. */
const REACH = 6;

/** The next cell along a heading, whatever walls lie between. @param {import("../types.js").Point} heading */
function cellToward([dx, dy]) {
  const [x, y] = geometry.value.centre(cursor.value);
  // Straight up from a hexagon runs along a seam: lean left and right by turns.
  const lean = Math.round(y) % 2 ? -0.01 : 0.01;
  for (let distance = 0.3; distance < REACH; distance += 0.15) {
    const node = geometry.value.locate([x + dx * distance + lean, y + dy * distance]);
    if (node >= 0 && node !== cursor.value) return node;
  }
  return cursor.value;
}

export const focusMaze = () => document.getElementById("stage")?.focus({ preventScroll: true });

/** @param {KeyboardEvent} event */
export function takeKey(event) {
  if (!scene.value || event.ctrlKey || event.metaKey || event.altKey) return;
  const end = ["s", "g"].indexOf(event.key.toLowerCase());
  if (tool.value.key?.(event)) hideTip();
  else if (ARROWS[event.key]) {
    cursor.value = cursor.value < 0 ? scene.value.ends[0] : cellToward(ARROWS[event.key]);
    camera.reveal(geometry.value.centre(cursor.value));
    inspect(cursor.value, 0, true);
  } else if (end >= 0 && cursor.value >= 0 && !tool.value.fixedEnds) moveEnd(end, cursor.value);
  else return;
  event.preventDefault();
  redraw();
}

export function dropCursor() {
  cursor.value = -1;
  hideTip();
}
