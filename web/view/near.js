// Draws a few thousand cells or fewer, as shapes.
import { catalogue } from "../build-info.js";
import { byColour } from "./frame.js";
import { cssOf } from "./palette.js";
import { drawShapes, fill, Pen, stroke } from "./pen.js";
import { drawTubes } from "./tubes.js";

/**
 * @typedef {import("./overlay.js").Easel} Easel
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Cell} Cell
 */

const MARK_SIZE = 0.13;
const CROSS = [-1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, -1].map((value) => value * MARK_SIZE);

/** @param {Easel} easel @param {Iterable<number>} nodes @param {string} colour */
export function drawCells(easel, nodes, colour, isSolid = false) {
  const pen = new Pen(easel, 0);
  for (const node of nodes) pen.outline(node);
  fill(easel.context, pen.path, colour);
  // Smoothed edges would leave hairline seams between colours.
  if (isSolid && !easel.geometry.isUpright) stroke(easel.context, pen.path, colour, 1);
}

export class NearView {
  /** Paths that last while the camera and the walls stay as they are. @type {Map<string, Path2D>} */
  #kept = new Map();

  /** @param {number[]} nodes Those in sight. */
  constructor(nodes) {
    this.nodes = nodes;
  }

  /** @param {Easel} easel @param {Frame} frame */
  draw(easel, frame) {
    const { look, scene, picture } = frame;
    const cells = this.nodes.map((node) => frame.cellOf(node));
    const isTubes = look.tubes && !frame.marksOnly && (scene.crossings || !picture.knownWalls);
    if (isTubes) drawTubes(easel, frame, cells, this);
    else this.#drawGrounds(easel, frame, cells);
    if (frame.marksOnly) return;
    if (picture.ruled || !scene.walls) this.#drawRules(easel, frame);
    if (!picture.written) drawMarks(easel, cells);
    if (!isTubes) this.#drawWalls(easel, frame, cells);
  }

  /** Each sign has a rim of plain floor, which sets it off from the route. @param {Easel} easel @param {Frame} frame */
  drawStairs(easel, frame) {
    const { context, camera, geometry, palette } = easel;
    const { look, scene, picture } = frame;
    const path = this.#path(frame, "stairs", () => {
      const pen = new Pen(easel);
      for (const node of this.nodes) {
        const sign = look.stairs[((~frame.cellOf(node).walls >> scene.grid.middle) & 3) - 1];
        if (sign && scene.inside[node] && (!picture.seen || picture.seen[node])) pen.sign(sign, geometry.centre(node));
      }
      return pen;
    });
    stroke(context, path, palette.css.floor, camera.scale / 12);
    fill(context, path, palette.css.wall);
  }

  /** @param {Frame} frame @param {string} name @param {() => Pen} make */
  #path(frame, name, make) {
    const path = (frame.isFinished && this.#kept.get(name)) || make().path;
    if (frame.isFinished) this.#kept.set(name, path);
    return path;
  }

  /** @param {Easel} easel @param {Frame} frame @param {Cell[]} cells */
  #drawGrounds(easel, frame, cells) {
    const { paper, wall } = frame.palette;
    const groups = byColour(cells, frame.marksOnly ? 0 : paper);
    if (!frame.scene.walls && frame.look.roundedWalls && frame.isFinished) {
      // Rounded blocks come later, as shapes. The floor runs on under their cut corners.
      groups.delete(wall);
      for (const [colour, group] of groups) {
        const pen = group.reduce((pen, { node }) => pen.dot(easel.geometry.centre(node)), new Pen(easel));
        stroke(easel.context, pen.path, cssOf(colour), 1.8 * easel.camera.scale);
      }
    }
    for (const [colour, group] of groups) {
      drawCells(
        easel,
        group.map(({ node }) => node),
        cssOf(colour),
        true,
      );
    }
  }

  /** Where walls could go; and the edge of a maze of blocks. @param {Easel} easel @param {Frame} frame */
  #drawRules(easel, { picture, scene }) {
    const { camera, context, palette } = easel;
    const pen = new Pen(easel, 1);
    if (picture.ruled) for (const node of this.nodes) pen.outline(node);
    if (!scene.walls)
      pen.path.rect(camera.x, camera.y, scene.grid.width * camera.scale, scene.grid.height * camera.scale);
    stroke(context, pen.path, `${palette.css.wall}30`, camera.density);
  }

  /** @param {Easel} easel @param {Frame} frame @param {Cell[]} cells */
  #drawWalls(easel, frame, cells) {
    const { context, camera, palette } = easel;
    const { look, scene, picture } = frame;
    const width = frame.wallPixels(camera.scale);
    const trace = (/** @type {(cell: Cell) => number} */ wallsOf) => {
      const pen = new Pen(easel, width);
      for (const cell of cells) {
        const walls = scene.inside[cell.node] ? wallsOf(cell) : 0;
        for (let side = 0; side < scene.grid.middle; side++) if ((walls >> side) & 1) pen.wall(cell.node, side);
      }
      return pen;
    };
    const { knownWalls } = picture;
    if (knownWalls) {
      stroke(context, trace(({ node }) => scene.walls?.[node] ?? 0).path, `${palette.css.wall}2c`, width);
      return stroke(context, trace(({ node }) => knownWalls[node]).path, palette.css.wall, width);
    }
    const rounded = frame.isFinished && look.roundedWalls;
    if (rounded && !scene.walls) return drawShapes(easel, rounded);
    const path = this.#path(frame, "walls", () =>
      rounded ? rounded.reduce((pen, shape) => pen.shape(shape), new Pen(easel, width)) : trace(({ walls }) => walls),
    );
    stroke(context, path, palette.css.wall, width, look.wallWidth ? look.cap : "round");
  }
}

/** A dot for the frontier and a cross for what was given up, so that colour is not all. */
function drawMarks(/** @type {Easel} */ easel, /** @type {Cell[]} */ cells) {
  const { context, camera, geometry, palette } = easel;
  const [dots, crosses] = [new Pen(easel), new Pen(easel)];
  for (const { node, mark } of cells) {
    if (mark === catalogue.marks.frontier) dots.dot(geometry.centre(node));
    if (mark === catalogue.marks.retreated) crosses.sign(CROSS, geometry.centre(node));
  }
  const size = MARK_SIZE * camera.scale;
  stroke(context, crosses.path, `${palette.css.wall}88`, Math.max(1, size / 2.5));
  stroke(context, dots.path, palette.css.wall, 1.6 * size);
}
