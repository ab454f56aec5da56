// A route, as a thread through the maze. Only what is in sight costs time.
import { Pen, stroke } from "./pen.js";

/** @typedef {import("./overlay.js").Easel} Easel */

/** A longer thread is too slow to stroke, and is set down pixel by pixel. */
const MAX_STROKED = 2500;
const LONGEST_MOVE = 2;
/** With fewer pixels to a cell, a thread may as well go straight from centre to centre. */
const LEAST_FOR_DOORS = 7;
/** In a list of places along a route: the thread is not drawn from the one before to the one after. */
const BREAK = -1;

/** @type {WeakMap<object, {length: number, jumps: number[]}>} */
const knownJumps = new WeakMap();

/** The places along a route after which it is drawn elsewhere: beyond a seam, or on another floor. */
function jumpsIn(/** @type {Easel} */ { geometry }, /** @type {ArrayLike<number>} */ route) {
  if (geometry.grid.floors === 1 && !geometry.grid.wrap) return [];
  const known = knownJumps.get(route);
  if (known?.length === route.length && ArrayBuffer.isView(route)) return known.jumps;
  const jumps = [];
  let before = geometry.centre(route[0]);
  for (let index = 1; index < route.length; index++) {
    const centre = geometry.centre(route[index]);
    if (Math.hypot(centre[0] - before[0], centre[1] - before[1]) >= LONGEST_MOVE) jumps.push(index - 1);
    before = centre;
  }
  knownJumps.set(route, { length: route.length, jumps });
  return jumps;
}

/**
 * The places along the route that are in sight. It skips what a pixel cannot show, and as many moves as it would
 * take to come back into sight.
 * @param {Easel} easel
 * @param {ArrayLike<number>} route
 * @param {number} count
 */
function placesInSight(easel, route, count) {
  const { geometry, camera } = easel;
  const { width, height, scale } = camera;
  const stride = Math.max(1, Math.floor(1.5 / scale));
  /** @type {number[]} */
  const places = [];
  let index = 0;
  for (const last of [...jumpsIn(easel, route).filter((jump) => jump < count - 1), count - 1]) {
    while (index <= last) {
      const [x, y] = camera.toScreen(geometry.centre(route[index]));
      const away = Math.floor(Math.max(-x, -y, x - width, y - height) / (scale * LONGEST_MOVE)) - 1;
      if (away <= 0) places.push(index);
      if ((away > 0 || index === last) && places.at(-1) !== BREAK) places.push(BREAK);
      index = index === last ? last + 1 : Math.min(last, index + Math.max(stride, away));
    }
  }
  return places;
}

/**
 * @param {Easel} easel
 * @param {ArrayLike<number>} route
 * @param {{count?: number, colour?: string, dotted?: boolean}} [options]
 */
export function drawThread(easel, route, { count = route.length, colour, dotted } = {}) {
  if (count <= 0) return;
  const { context, camera, geometry, palette, look } = easel;
  const places = placesInSight(easel, route, count);
  const share = look?.tubes ? 0.42 * look.tubes.corridor : 0.28;
  const width = Math.max(Math.min(camera.scale * share, 5 * camera.density + camera.scale / 16), 1.8 * camera.density);
  const points = () => places.map((index) => (index === BREAK ? null : camera.toScreen(geometry.centre(route[index]))));
  if (places.length > MAX_STROKED * (look?.tubes || look?.isRound ? 4 : 1)) {
    return stamp(easel, points(), Math.round(Math.max(1.5 * camera.density, Math.min(width, camera.scale * 0.7))));
  }
  const pen = new Pen(easel);
  if (camera.scale < LEAST_FOR_DOORS && !dotted) {
    points().forEach((point, at) => void (point && pen.path[places[at - 1] >= 0 ? "lineTo" : "moveTo"](...point)));
  } else {
    for (const index of places) {
      // The thread is not seen in a tunnel.
      if (index !== BREAK && !geometry.isTunnel(route[index])) addCell(easel, pen, route, index, count, dotted);
    }
  }
  stroke(context, pen.path, colour ?? palette.css.route, width);
}

/**
 * The thread's way through one cell, from door to door.
 * @param {Easel} easel
 * @param {Pen} pen
 * @param {ArrayLike<number>} route
 * @param {number} index
 * @param {number} count
 * @param {boolean} [dotted]
 */
function addCell({ geometry, look }, pen, route, index, count, dotted) {
  const node = route[index];
  const { middle, floors } = geometry.grid;
  const doors = [index - 1, index + 1].map((other) => {
    if (other < 0 || other >= count) return middle;
    const side = geometry.sideToward(node, route[other]);
    if (side < 0 && floors === 1 && other > index && !dotted) {
      // A diagonal move has no door.
      pen.line(geometry.centre(node), geometry.centre(route[other]));
    }
    return side < 0 ? middle : side;
  });
  if (dotted) pen.dot(geometry.centre(node)).dot(geometry.sideMiddle(node, doors[1]));
  else pen.way(node, doors[0], doors[0] === doors[1] ? middle : doors[1], Boolean(look?.isRound));
}

const layer = document.createElement("canvas");
let image = new ImageData(1, 1);

/** @param {Easel} easel @param {(import("../types.js").Point | null)[]} points @param {number} size The brush, in pixels. */
function stamp({ context, camera: { width, height }, palette }, points, size) {
  if (image.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    Object.assign(layer, { width, height });
  }
  const pixels = new Int32Array(image.data.buffer).fill(0);
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    if (!from || !to) continue;
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const dabs = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / Math.max(1, size - 1));
    for (let dab = 0; dab < dabs; dab++) {
      const left = Math.round(to[0] - (dx * dab) / dabs - size / 2);
      const top = Math.round(to[1] - (dy * dab) / dabs - size / 2);
      if (left < 0 || top < 0 || left + size > width || top + size > height) continue;
      for (let y = top; y < top + size; y++) {
        for (let x = left; x < left + size; x++) pixels[y * width + x] = palette.route;
      }
    }
  }
  layer.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(layer, 0, 0);
}
