// Mouse, pen and touch on the maze: pan, zoom, dragging an end, and whatever the mode's tool does.
import { computed, effect } from "@preact/signals";
import { adjustMaze } from "../state/actions.js";
import { tool } from "../state/layers.js";
import { hasEnds, isEmbedded, scene } from "../state/state.js";
import { markerRadius } from "./overlay.js";
import { camera, cursor, draggedEnd, geometry, redraw } from "./stage.js";
import { hideTip, inspect } from "./tip.jsx";

/** @typedef {import("../types.js").Point} Point */

/** The pointers that are down, in device pixels. @type {Map<number, Point>} */
const pointers = new Map();
/** @type {import("./stage.js").Drag | undefined} */
let drag;
let pane = 0;
let travelled = 0;

/** @param {MouseEvent} event @returns {Point} */
function pixelOf(event) {
  const surface = /** @type {HTMLElement} */ (event.currentTarget);
  const canvases = [...surface.querySelectorAll("canvas")];
  if (!pointers.size) pane = Math.max(0, canvases.indexOf(/** @type {any} */ (event.target)));
  const box = (canvases[pane] ?? surface).getBoundingClientRect();
  return [(event.clientX - box.left) * camera.density, (event.clientY - box.top) * camera.density];
}

/** The end under a pixel (0 is the start), or -1. @param {Point} pixel @param {boolean} isTouch */
function endAt([x, y], isTouch) {
  if (!scene.value || !hasEnds.value || tool.value.fixedEnds) return -1;
  const reach = Math.max(markerRadius(camera) * 1.15, isTouch && !tool.value.press ? 20 * camera.density : 0);
  return scene.value.ends.findLastIndex((node) => {
    const [endX, endY] = camera.toScreen(geometry.value.centre(node));
    return Math.hypot(x - endX, y - endY) <= reach;
  });
}

/** @param {number} end @param {number} node */
export const moveEnd = (end, node) => adjustMaze("making.move_end", { end, node }, { sameMaze: true });

/** @param {number} end @returns {import("./stage.js").Drag} */
const dragEnd = (end) => ({
  move(point) {
    draggedEnd.value = { end, point };
  },
  async end(completed) {
    const dragged = draggedEnd.value;
    if (completed && dragged && travelled > 3) await moveEnd(end, geometry.value.locate(dragged.point));
    if (draggedEnd.value === dragged) draggedEnd.value = null;
  },
});

/** @param {boolean} completed */
function finishDrag(completed) {
  const finished = drag;
  drag = undefined;
  finished?.end(completed);
}

/** @param {PointerEvent & {currentTarget: HTMLElement}} event */
function press(event) {
  if (!scene.value || event.button > 1) return;
  const pixel = pixelOf(event);
  pointers.set(event.pointerId, pixel);
  event.currentTarget.setPointerCapture(event.pointerId);
  cursor.value = -1;
  hideTip();
  finishDrag(false);
  if (pointers.size === 1) travelled = 0;
  if (pointers.size > 1 || event.button === 1 || event.shiftKey) return;
  const end = endAt(pixel, event.pointerType === "touch");
  drag = end >= 0 ? dragEnd(end) : tool.value.press?.(camera.toMaze(pixel));
}

/** @param {PointerEvent & {currentTarget: HTMLElement}} event */
function move(event) {
  if (!scene.value) return;
  const [pixel, before] = [pixelOf(event), pointers.get(event.pointerId)];
  if (!before) {
    event.currentTarget.style.cursor = endAt(pixel, false) >= 0 ? "move" : tool.value.press ? "crosshair" : "";
    if (!tool.value.press) inspect(geometry.value.locate(camera.toMaze(pixel)), pane);
    return;
  }
  const [dx, dy] = [pixel[0] - before[0], pixel[1] - before[1]];
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pointers.set(event.pointerId, pixel);
  travelled += Math.hypot(dx, dy) / camera.density;
  if (other) {
    const spread = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    camera.pan(dx / 2, dy / 2);
    camera.zoom(spread(pixel) / spread(before), [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2]);
  } else if (drag) return drag.move(camera.toMaze(pixel));
  else camera.pan(dx, dy);
  redraw();
}

/** @param {PointerEvent} event */
function release(event) {
  const pixel = pointers.get(event.pointerId);
  if (!pixel) return;
  pointers.delete(event.pointerId);
  const completed = event.type === "pointerup";
  const isTap = completed && !drag && travelled < 6 && scene.value && !tool.value.press;
  if (isTap) inspect(geometry.value.locate(camera.toMaze(pixel)), pane);
  finishDrag(completed);
}

const mazeId = computed(() => scene.value?.id);
effect(() => {
  void mazeId.value;
  finishDrag(false);
});

/** @param {number} factor @param {Point} [pixel] */
export function zoom(factor, pixel) {
  camera.zoom(factor, pixel);
  hideTip();
  redraw();
}

export function fit() {
  camera.fit();
  hideTip();
  redraw();
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  // In someone else's page, the wheel goes on scrolling that page.
  if (isEmbedded.value && !event.ctrlKey) return;
  event.preventDefault();
  // A pinch on a trackpad comes as small steps with Ctrl held, and some wheels count lines.
  const distance = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 6 : 1);
  zoom(Math.exp(-Math.max(-300, Math.min(300, distance)) / 450), pixelOf(event));
}

export const pointerHandlers = {
  onPointerDown: press,
  onPointerMove: move,
  onPointerUp: release,
  onPointerCancel: release,
  onLostPointerCapture: release,
  onPointerLeave: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && hideTip(),
  onWheel: turnWheel,
};
