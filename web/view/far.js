// Draws many cells pixel by pixel, so that the cost follows the viewport and not the maze.
import { catalogue } from "../build-info.js";
import { blend } from "./palette.js";
import { AMOUNT, coversOf, FULL, POST, sample } from "./sampling.js";

/** With fewer pixels to a cell than this, walls are shown as a tone. */
const LEAST_FOR_WALLS = 1.7;
const WALL_COUNTS = Uint8Array.from({ length: 256 }, (_, walls) => walls.toString(2).replaceAll("0", "").length);

// Panes and views take turns with one set of buffers.
const scratch = document.createElement("canvas");
let nodes = new Int32Array();
let cover = new Uint16Array();
let pixels = new Int32Array();
/** @type {FarView | undefined} */
let sampledFor;

export class FarView {
  /**
   * @param {import("./overlay.js").Easel} easel
   * @param {import("./frame.js").Frame} frame
   * @param {number} maxPixels Past this many, each sample stands for a small square of pixels.
   */
  constructor({ geometry, camera }, frame, maxPixels) {
    const [right, bottom] = camera.toScreen(geometry.grid.extent);
    const margin = frame.wallPixels(camera.scale);
    this.grid = geometry.grid;
    this.x = Math.max(0, Math.floor(camera.x) - margin);
    this.y = Math.max(0, Math.floor(camera.y) - margin);
    const across = Math.max(1, Math.min(camera.width, right + margin) - this.x);
    const down = Math.max(1, Math.min(camera.height, bottom + margin) - this.y);
    this.grain = Math.ceil(Math.sqrt((across * down) / maxPixels));
    const scale = camera.scale / this.grain;
    this.thickness = frame.scene.walls ? frame.wallPixels(scale) : 0;
    // A line of odd width covers whole pixels only if it runs through their middles.
    const nudge = ((this.thickness % 2) * this.grain) / 2;
    const [left, top] = camera.toMaze([this.x - nudge, this.y - nudge]);
    this.area = { width: Math.ceil(across / this.grain), height: Math.ceil(down / this.grain), left, top, scale };
  }

  /** @param {import("./overlay.js").Easel} easel @param {import("./frame.js").Frame} frame */
  draw({ context }, frame) {
    const { width, height, scale } = this.area;
    const count = width * height;
    const showsWalls = this.thickness > 0 && scale >= LEAST_FOR_WALLS;
    if (pixels.length < count)
      [nodes, cover, pixels] = [new Int32Array(count), new Uint16Array(count), new Int32Array(count)];
    if (sampledFor !== this) {
      const walls = showsWalls ? { cover, covers: coversOf(this.grid, scale, this.thickness) } : undefined;
      sample(this.grid, this.area, nodes, walls);
      sampledFor = this;
    }
    const hidesBlocks = !frame.isFinished;
    if (showsWalls || frame.marksOnly || (!this.thickness && (scale >= 1 || hidesBlocks))) paintCells(frame, this.area);
    else paintTones(frame, count);

    if (scratch.width !== width || scratch.height !== height) Object.assign(scratch, { width, height });
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer, 0, 4 * count), width, height);
    scratch.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(scratch, this.x, this.y, width * this.grain, height * this.grain);
  }
}

/** @param {import("./frame.js").Frame} frame @param {import("./sampling.js").Area} area */
function paintCells(frame, { width, height, scale }) {
  const { wall } = frame.palette;
  const { inside } = frame.scene;
  const hatched = scale >= 5 ? catalogue.marks.retreated : -1;
  const post = frame.scene.walls && !frame.marksOnly && !frame.picture.seen ? POST : 0;
  let [last, colour, walls, isHatched] = [-1, 0, 0, false];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const node = nodes[pixel];
      if (node !== last) {
        last = node;
        colour = node < 0 ? 0 : frame.colourOf(node);
        walls = node < 0 ? 0 : frame.walls | (inside[node] ? post : 0);
        isHatched = node >= 0 && frame.mark === hatched;
      }
      const covered = cover[pixel];
      if (covered & walls) pixels[pixel] = covered >= FULL * AMOUNT ? wall : blend(colour, wall, covered >> 8);
      else pixels[pixel] = isHatched && ((x + y) & 3) === 0 ? blend(colour, wall, 70) : colour;
    }
  }
}

/** Too far away to tell walls apart: darker where there are more. */
function paintTones(/** @type {import("./frame.js").Frame} */ frame, /** @type {number} */ count) {
  const { wall } = frame.palette;
  const { inside, grid, walls } = frame.scene;
  const last = inside.length - 1;
  const sides = (1 << grid.middle) - 1;
  for (let pixel = 0; pixel < count; pixel++) {
    let node = nodes[pixel];
    if (node < 0) pixels[pixel] = 0;
    else if (walls) {
      const colour = frame.colourOf(node);
      pixels[pixel] = inside[node]
        ? blend(colour, wall, ((130 * WALL_COUNTS[frame.walls & sides]) / grid.middle) | 0)
        : 0;
    } else {
      // Four blocks together, or the lattice of walls would beat against that of the pixels.
      const right = Math.min(node + 1, last);
      const below = Math.min(node + grid.columns, last);
      const corner = Math.min(below + 1, last);
      const open = inside[node] + inside[right] + inside[below] + inside[corner];
      node = inside[node] ? node : inside[right] ? right : inside[below] ? below : corner;
      pixels[pixel] = blend(frame.colourOf(node), wall, 42 * (4 - open));
    }
  }
}
