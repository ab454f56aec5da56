// Draws corridors as tubes: those at ground level and below, and then the bridges.
import { byColour } from "./frame.js";
import { blend, cssOf } from "./palette.js";
import { fill, Pen, stroke } from "./pen.js";

/**
 * @typedef {import("./overlay.js").Easel} Easel
 * @typedef {import("./frame.js").Frame} Frame
 * @typedef {import("./frame.js").Cell} Cell
 * @typedef {NonNullable<import("./parts.js").Look["tubes"]>} Tubes
 */

/** A browser takes far longer over one long curved path than over many short ones. */
const CELLS_TO_A_PATH = 12;
const BLACK = 0;

/** The ground and the plain tubes, which are kept from one step of a search to the next. */
const bare = document.createElement("canvas");
/** @type {unknown[]} */
let bareInputs = [];

/** @param {Easel} easel @param {Frame} frame @param {Cell[]} cells @param {object} view It stands for the camera and the look. */
export function drawTubes(easel, frame, cells, view) {
  const { camera, geometry, palette } = easel;
  const { scene, picture } = frame;
  const isSeen = (/** @type {Cell} */ { node }) => !picture.seen || picture.seen[node];
  const inside = cells.filter(({ node }) => scene.inside[node]);
  const crossings = inside.filter(({ node }) => scene.crossings?.[node]);
  const tunnels = crossings.map(({ node }) => frame.cellOf(node + geometry.layerSize)).filter(isSeen);
  const brush = new Brush(easel, frame);
  for (const cell of tunnels) cell.colour = blend(cell.colour, BLACK, Math.round(256 * brush.tubes.shade));
  const isBridge = (/** @type {Cell} */ cell) => scene.crossings?.[cell.node] && brush.openSides(cell);
  const low = [...inside.filter((cell) => isSeen(cell) && !isBridge(cell)), ...tunnels];
  const bridges = crossings.filter((cell) => isSeen(cell) && isBridge(cell));

  const inputs = [view, palette.floor, palette.wall, palette.between];
  if (!frame.isFinished || inputs.some((input, index) => input !== bareInputs[index])) {
    Object.assign(bare, { width: camera.width, height: camera.height });
    const context = /** @type {CanvasRenderingContext2D} */ (bare.getContext("2d"));
    new Brush({ ...easel, context }, frame).drawBare(inside, low);
    bareInputs = frame.isFinished ? inputs : [];
  }
  easel.context.drawImage(bare, 0, 0);
  brush.drawFloors(low.filter(({ colour }) => colour !== palette.floor));
  brush.strokeWays(bridges, palette.css.wall, brush.outer, "butt");
  brush.drawFloors(bridges);
}

class Brush {
  /** @param {Easel} easel @param {Frame} frame */
  constructor(easel, frame) {
    this.easel = easel;
    this.frame = frame;
    this.tubes = /** @type {Tubes} */ (frame.look.tubes);
    const { corridor, width } = this.tubes;
    // Even widths lie on whole pixels.
    this.inner = 2 * Math.max(1, Math.round((corridor * easel.camera.scale) / 2));
    this.outer = this.inner + 2 * Math.ceil(((width - corridor) * easel.camera.scale) / 2.4);
  }

  /** @param {Cell} cell */
  openSides({ node, walls }) {
    const { geometry } = this.easel;
    const { middle, floors, templates } = geometry.grid;
    return ~walls & (templates.realSides[geometry.place(node).template] | (floors > 1 ? 3 << middle : 0));
  }

  /** The ground, and plain tubes on it. @param {Cell[]} inside @param {Cell[]} low */
  drawBare(inside, low) {
    const { context, palette } = this.easel;
    const { look, isFinished } = this.frame;
    if (palette.between !== palette.paper) {
      const ground = inside.reduce((pen, { node }) => pen.outline(node), new Pen(this.easel, 0));
      fill(context, ground.path, cssOf(palette.between));
    }
    for (const role of ["wall", "ground"]) {
      const [colour, width] = role === "wall" ? [palette.css.wall, this.outer] : [palette.css.floor, this.inner];
      // Slanted floors overlap at the doors, or a hairline of wall would show between them.
      const overlaps = role === "ground" && !this.easel.geometry.isUpright && !this.frame.picture.seen;
      this.strokeWays(low, colour, width, overlaps ? "round" : "butt");
      for (const porch of isFinished ? look.porches.filter((shape) => shape.role === role) : []) {
        stroke(context, new Pen(this.easel, 0).shape(porch).path, colour, width, "butt");
      }
    }
  }

  /** @param {Cell[]} cells */
  drawFloors(cells) {
    for (const [colour, group] of byColour(cells)) this.strokeWays(group, cssOf(colour), this.inner, "butt");
  }

  /** A tube that ends or turns sharply at a cell's centre is given a cap there. */
  strokeWays(
    /** @type {Cell[]} */ cells,
    /** @type {string} */ colour,
    /** @type {number} */ width,
    /** @type {CanvasLineCap} */ cap,
  ) {
    const { context, geometry } = this.easel;
    const { look } = this.frame;
    for (let first = 0; first < cells.length; first += CELLS_TO_A_PATH) {
      const [lines, hubs] = [new Pen(this.easel, 0), new Pen(this.easel, 0)];
      for (const cell of cells.slice(first, first + CELLS_TO_A_PATH)) {
        const ways = this.tubes.ways[this.openSides(cell)];
        for (const [one, other] of ways) lines.way(cell.node, one, other, look.isRound);
        if (!ways.length || ways[0][1] === geometry.grid.middle) hubs.dot(geometry.centre(cell.node));
      }
      stroke(context, lines.path, colour, width, cap);
      stroke(context, hubs.path, colour, width, look.cap);
    }
  }
}
