// What is drawn over the maze: the ends, and marks that point at a cell.
import { fill, Pen, stroke } from "./pen.js";

export { drawCells } from "./near.js";
export { drawThread } from "./thread.js";

/**
 * @typedef {import("../types.js").Point} Point
 * @typedef {{context: CanvasRenderingContext2D, geometry: import("./geometry.js").Geometry,
 *   camera: import("./camera.js").Camera, palette: import("./palette.js").Palette,
 *   look?: import("./parts.js").Look}} Easel
 */

/** Corners, as measured along a heading and across it. */
const ARROWHEAD = [
  [1, 0],
  [-0.7, 0.75],
  [-0.25, 0],
  [-0.7, -0.75],
];
/** How strongly something shows through the bridge above it. */
const UNDER_A_BRIDGE = 0.45;

/** @param {import("./camera.js").Camera} camera */
export const markerRadius = ({ scale, density }) => Math.min(Math.max(scale * 0.38, 7 * density), 22 * density);

/**
 * The start is a disc with an S, and a goal a square with a G.
 * @param {Easel} easel
 * @param {Point[]} points The start first.
 * @param {boolean[]} [areAside] For each, whether to keep to a corner inside its cell.
 */
export function drawEnds({ context, camera, palette, geometry }, points, areAside = []) {
  Object.assign(context, { textAlign: "center", textBaseline: "alphabetic" });
  points.forEach((point, index) => {
    const radius = areAside[index] ? Math.max(4.5 * camera.density, camera.scale / 8) : markerRadius(camera);
    const aside = areAside[index] ? geometry.room() * camera.scale - radius : 0;
    const [middleX, middleY] = camera.toScreen(point);
    const [x, y] = [middleX - aside, middleY + aside];
    context.font = `700 ${1.3 * radius}px system-ui, sans-serif`;
    const shape = new Path2D();
    shape.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, index ? radius / 3 : radius);
    stroke(context, shape, palette.css.floor, 2 * camera.density);
    fill(context, shape, index ? palette.css.goal : palette.css.start);
    context.fillStyle = palette.css.floor;
    context.fillText(index ? "G" : "S", x, y + 0.47 * radius);
  });
}

/** @param {Easel} easel @param {number} node @param {boolean} [filled] */
export function drawRing({ context, camera, geometry, palette }, node, filled = false) {
  const radius = markerRadius(camera) * 0.85;
  const [x, y] = camera.toScreen(geometry.centre(node));
  const ring = new Path2D();
  ring.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
  context.globalAlpha = geometry.isTunnel(node) ? UNDER_A_BRIDGE : 1;
  stroke(context, ring, palette.css.floor, radius / 2.6 + 2 * camera.density);
  stroke(context, ring, palette.css.current, radius / 2.6);
  if (filled) fill(context, ring, palette.css.current);
  context.globalAlpha = 1;
}

/** @param {Point} pixel @param {Point} heading @param {number} size */
function arrowhead([x, y], [across, down], size) {
  const path = new Path2D();
  for (const [along, aside] of ARROWHEAD) {
    path.lineTo(x + size * (along * across - aside * down), y + size * (along * down + aside * across));
  }
  path.closePath();
  return path;
}

/** A small arrow in a cell, toward another. Stairs have signs of their own. */
export function drawArrow(/** @type {Easel} */ easel, /** @type {number} */ node, /** @type {number} */ next) {
  const { context, camera, geometry, palette } = easel;
  const size = 0.42 * camera.scale * geometry.room();
  const path = arrowhead(camera.toScreen(geometry.centre(node)), geometry.toward(node, next), size);
  fill(context, path, `${palette.css.wall}b0`);
}

/** A mouse, or anything else with a heading. @param {Easel} easel @param {Point} point @param {Point} heading */
export function drawPointer({ context, camera, palette }, point, heading, colour = palette.css.current) {
  const path = arrowhead(camera.toScreen(point), heading, markerRadius(camera));
  stroke(context, path, palette.css.floor, 3 * camera.density);
  fill(context, path, colour);
}

/** @param {Easel} easel @param {number} node */
export function drawOutline(easel, node) {
  stroke(easel.context, new Pen(easel).outline(node).path, easel.palette.css.current, easel.camera.scale / 11);
}
