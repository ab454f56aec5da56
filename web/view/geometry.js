// Looks things up in the tables that Python sends. Points are in the maze's own units.
import { sample } from "./sampling.js";

/** @typedef {import("../types.js").Point} Point */

const SAMPLES_TO_A_CELL = 3;

/** How nearly a unit vector points along `toward`, up to 1. @param {Point} heading @param {Point} toward */
const match = (heading, [x, y]) => (heading[0] * x + heading[1] * y) / Math.hypot(x, y);

export class Geometry {
  /** @param {import("./parts.js").Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.isUpright = grid.isUpright;
    this.layerSize = grid.rows * grid.columns;
  }

  /** Which template a node has, and how it is turned and moved into place. @param {number} node */
  place(node) {
    const { columns, shifts, templates } = this.grid;
    const layer = Math.floor(node / this.layerSize);
    const row = Math.floor((node - layer * this.layerSize) / columns);
    const column = node % columns;
    return {
      template: templates.rowNumbers[row] + templates.columnNumbers[column],
      cosine: templates.cosines[column],
      sine: templates.sines[column],
      x: shifts[layer][0] + templates.x[column],
      y: shifts[layer][1] + templates.y[row],
    };
  }

  /** @param {Float64Array} table @param {number} node @param {number} side @param {0 | 1} moved @returns {Point} */
  #lookUp(table, node, side, moved) {
    const { template, cosine, sine, x, y } = this.place(node);
    const at = 2 * (template * (this.grid.middle + 1) + Math.min(side, this.grid.middle));
    return [
      moved * x + table[at] * cosine - table[at + 1] * sine,
      moved * y + table[at] * sine + table[at + 1] * cosine,
    ];
  }

  /** @param {number} node */
  centre(node) {
    return this.sideMiddle(node, this.grid.middle);
  }

  /** For stairs, the centre. @param {number} node @param {number} side */
  sideMiddle(node, side) {
    return this.#lookUp(this.grid.templates.doors, node, side, 1);
  }

  /** The unit vector out through a side; for stairs, [0, 0]. @param {number} node @param {number} side */
  heading(node, side) {
    return this.#lookUp(this.grid.templates.outwards, node, side, 0);
  }

  /** The radius of a disc that fits in any cell. */
  room() {
    return this.grid.room;
  }

  /** The directions in which the node has a side that can be drawn. @param {number} node */
  sides(node) {
    const realSides = this.grid.templates.realSides[this.place(node).template];
    return Array.from({ length: this.grid.middle }, (_, side) => side).filter((side) => (realSides >> side) & 1);
  }

  /** The side by which `next` is reached from `node`; or -1, for stairs or a diagonal. */
  sideToward(/** @type {number} */ node, /** @type {number} */ next) {
    const { offsets, kinds, sides } = this.grid;
    const from = node % this.layerSize;
    const step = (next % this.layerSize) - from;
    const leadsThere = (/** @type {number} */ offset, /** @type {number} */ side) =>
      offset === step && (!sides || (sides[from] >> side) & 1);
    return step ? offsets[kinds ? kinds[from] : 0].findIndex(leadsThere) : -1;
  }

  /** The unit vector of a move, even across a seam; for stairs, [0, 0]. @returns {Point} */
  toward(/** @type {number} */ node, /** @type {number} */ next) {
    const side = this.sideToward(node, next);
    if (side >= 0) return this.heading(node, side);
    const [[x, y], [nextX, nextY]] = [node, next].map((each) => this.centre(each % this.layerSize));
    const length = Math.hypot(nextX - x, nextY - y) || 1;
    return [(nextX - x) / length, (nextY - y) / length];
  }

  /** Whether the node lies under a bridge. @param {number} node */
  isTunnel(node) {
    return node >= this.layerSize * this.grid.floors;
  }

  /**
   * Those of `directions` that point roughly along `toward`, the best first.
   * @param {number} node
   * @param {number[]} directions
   * @param {Point} toward
   */
  facing(node, directions, toward) {
    const fit = (/** @type {number} */ direction) => match(this.heading(node, direction), toward);
    return directions.filter((direction) => fit(direction) > 0.35).sort((a, b) => fit(b) - fit(a));
  }

  /** The x, y, width and height of the node's floor. @param {number} node */
  floorBox(node) {
    return [...this.grid.shifts[Math.floor(node / this.layerSize)], ...this.grid.floorExtent];
  }

  /** The node under a point, or -1. At a crossing it is the bridge. @param {Point} point */
  locate([x, y]) {
    const found = new Int32Array(1);
    sample(this.grid, { width: 1, height: 1, left: x - 0.5, top: y - 0.5, scale: 1 }, found);
    return found[0];
  }

  /**
   * The nodes in sight, tunnels aside; or null if there are too many.
   * @param {import("./camera.js").Camera} camera
   */
  nodesIn(camera, most = this.grid.nearCells) {
    const [across, down] = this.grid.extent;
    const [left, top] = camera.toMaze([0, 0]).map((value) => Math.max(0, value - 1));
    const [right, bottom] = camera.toMaze([camera.width, camera.height]);
    if (Math.min(across, camera.width / camera.scale) * Math.min(down, camera.height / camera.scale) > most)
      return null;
    const [width, height] = [Math.min(across, right + 1) - left, Math.min(down, bottom + 1) - top].map((length) =>
      Math.max(0, Math.ceil(length * SAMPLES_TO_A_CELL)),
    );
    const found = new Int32Array(width * height);
    sample(this.grid, { width, height, left, top, scale: SAMPLES_TO_A_CELL }, found);
    return [...new Set(found.filter((node, index) => node >= 0 && node !== found[index - 1]))];
  }
}
