// Copies Python's segments onto a canvas path, in the camera's pixels.

/** @typedef {{cosine: number, sine: number, x: number, y: number}} Placing */

const UNMOVED = { cosine: 1, sine: 0, x: 0, y: 0 };
/** In cells: more than half the width of any line. */
const MARGIN = 2;

export class Pen {
  path = new Path2D();
  #x = Number.NaN;
  #y = Number.NaN;

  /**
   * @param {{geometry: import("./geometry.js").Geometry, camera: import("./camera.js").Camera}} easel
   * @param {number} [crispWidth] In a square maze, lines of this many pixels are moved onto whole pixels.
   */
  constructor({ geometry, camera }, crispWidth) {
    this.geometry = geometry;
    this.camera = camera;
    this.nudge = geometry.isUpright && crispWidth !== undefined ? (crispWidth % 2) / 2 : null;
  }

  /** @param {number} node */
  outline(node) {
    return this.#slot(node, this.geometry.grid.templates.slots.outline);
  }

  /** @param {number} node @param {number} side */
  wall(node, side) {
    return this.#slot(node, this.geometry.grid.templates.slots.walls + side);
  }

  /** From one door to another. @param {number} node @param {number} one @param {number} other @param {boolean} isRound */
  way(node, one, other, isRound) {
    const { middle, templates } = this.geometry.grid;
    // Joined to the way before, it could turn back at a door and bulge through it.
    this.#x = Number.NaN;
    const first = isRound ? templates.slots.roundWays : templates.slots.sharpWays;
    return this.#slot(node, first + Math.min(one, other) * (middle + 1) + Math.max(one, other));
  }

  /** A line just long enough to take caps. @param {import("../types.js").Point} point */
  dot([x, y]) {
    const [left, top] = this.#pixel({ ...UNMOVED, x, y }, 0, 0);
    this.path.moveTo(left - 0.01, top);
    this.path.lineTo(left + 0.01, top);
    this.#x = Number.NaN;
    return this;
  }

  /** @param {import("../types.js").Point} from @param {import("../types.js").Point} to */
  line(from, to) {
    return this.sign([...from, ...from, ...to], [0, 0]);
  }

  /** Segments that are measured from a point. @param {ArrayLike<number>} segments @param {import("../types.js").Point} point */
  sign(segments, [x, y]) {
    for (let at = 0; at < segments.length; at += 6) this.#segment(segments, at, { ...UNMOVED, x, y });
    return this;
  }

  /** What is in sight of a shape. A fill keeps whole rows, so that its outlines stay closed. */
  shape(/** @type {import("./parts.js").Shape} */ { segments, width }) {
    const { camera } = this;
    const [least, most] = [camera.toMaze([0, 0]), camera.toMaze([camera.width, camera.height])];
    const isBeyond = (/** @type {number} */ at, /** @type {number} */ axis) =>
      Math.max(segments[at + axis], segments[at + 4 + axis]) < least[axis] - MARGIN ||
      Math.min(segments[at + axis], segments[at + 4 + axis]) > most[axis] + MARGIN;
    const isSmall = segments.length < 6000;
    for (let at = 0; at < segments.length; at += 6) {
      if (isSmall || !(isBeyond(at, 1) || (width && isBeyond(at, 0)))) this.#segment(segments, at, UNMOVED);
    }
    return this;
  }

  /** @param {number} node @param {number} slot */
  #slot(node, slot) {
    const { firsts, segments, slots } = this.geometry.grid.templates;
    const placing = this.geometry.place(node);
    const piece = placing.template * slots.count + slot;
    for (let index = firsts[piece]; index < firsts[piece + 1]; index++) this.#segment(segments, 6 * index, placing);
    return this;
  }

  /** @param {ArrayLike<number>} segments @param {number} at @param {Placing} placing */
  #segment(segments, at, placing) {
    const [startX, startY] = this.#pixel(placing, segments[at], segments[at + 1]);
    const [endX, endY] = this.#pixel(placing, segments[at + 4], segments[at + 5]);
    if (!(Math.abs(startX - this.#x) + Math.abs(startY - this.#y) < 0.1)) this.path.moveTo(startX, startY);
    if (segments[at + 2] === segments[at] && segments[at + 3] === segments[at + 1]) this.path.lineTo(endX, endY);
    else this.path.quadraticCurveTo(...this.#pixel(placing, segments[at + 2], segments[at + 3]), endX, endY);
    this.#x = endX;
    this.#y = endY;
  }

  /** @param {Placing} placing @param {number} across @param {number} down @returns {[number, number]} */
  #pixel({ cosine, sine, x, y }, across, down) {
    const { camera, nudge } = this;
    const left = camera.x + (x + across * cosine - down * sine) * camera.scale;
    const top = camera.y + (y + across * sine + down * cosine) * camera.scale;
    return nudge === null ? [left, top] : [Math.round(left) + nudge, Math.round(top) + nudge];
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} strokeStyle
 * @param {number} lineWidth
 * @param {CanvasLineCap} [lineCap]
 */
export function stroke(context, path, strokeStyle, lineWidth, lineCap = "round") {
  const lineJoin = lineCap === "square" ? "miter" : "round";
  Object.assign(context, { strokeStyle, lineWidth, lineCap, lineJoin }).stroke(path);
}

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {string} fillStyle */
export function fill(context, path, fillStyle) {
  Object.assign(context, { fillStyle }).fill(path);
}

/** Shapes that Python has finished, in the page's colours. */
export function drawShapes(
  /** @type {import("./overlay.js").Easel} */ easel,
  /** @type {import("./parts.js").Shape[]} */ shapes,
) {
  const { context, camera, palette } = easel;
  for (const shape of shapes) {
    const { path } = new Pen(easel).shape(shape);
    const colour = shape.role === "ground" ? palette.css.floor : palette.css.wall;
    if (shape.width) stroke(context, path, colour, shape.width * camera.scale, shape.cap);
    else fill(context, path, colour);
  }
}
