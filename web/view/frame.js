import { blend } from "./palette.js";

/** @type {WeakMap<object, Int32Array>} */
const routeOrders = new WeakMap();

/** [node] -> how far along the route it is, from 1. @param {ArrayLike<number>} route @param {number} size */
function orderOf(route, size) {
  if (!routeOrders.has(route)) {
    const order = new Int32Array(size);
    for (let index = route.length; index > 0; index--) order[route[index - 1]] = index;
    routeOrders.set(route, order);
  }
  return routeOrders.get(route);
}

/** @typedef {{node: number, colour: number, mark: number, walls: number}} Cell */

/** @param {Cell[]} cells @param {number} [unwanted] @returns {Map<number, Cell[]>} */
export function byColour(cells, unwanted) {
  const groups = new Map();
  for (const cell of cells) {
    if (!cell.colour || cell.colour === unwanted) continue;
    if (!groups.has(cell.colour)) groups.set(cell.colour, []);
    groups.get(cell.colour).push(cell);
  }
  return groups;
}

/** How each node looks at one step of one pane. Any step costs the same to look up. */
export class Frame {
  /** The mark and walls of the node last passed to `colourOf`. */
  mark = 0;
  walls = 0;
  /** Over a photograph, a node without a mark is left clear: its colour is 0. */
  marksOnly = false;

  /**
   * @param {import("./paint.js").Picture} picture
   * @param {import("./parts.js").Look} look
   * @param {import("./palette.js").Palette} palette
   */
  constructor(picture, look, palette) {
    const { scene, timeline, route, routeCount, seen } = picture;
    this.scene = scene;
    this.look = look;
    this.palette = palette;
    this.picture = picture;
    this.allWalls = scene.walls && ((!scene.crossings && picture.knownWalls) || scene.walls);
    this.rock = picture.knownWalls ? blend(palette.floor, palette.wall, 44) : palette.wall;
    /** Whether the walls are the finished maze's, all in view. */
    this.isFinished = !(picture.knownWalls || seen || timeline?.pending || (timeline && picture.isCarving));
    this.routeOrder = look.fillsRoute && routeCount > 0 ? orderOf(route, scene.grid.size) : undefined;
    this.depths = look.terrainShares.map((share) => Math.min(256, Math.round(350 * share)));
  }

  /** @param {number} scale Pixels to a cell. */
  wallPixels(scale) {
    const { wallWidth } = this.look;
    return Math.max(1, Math.round(wallWidth ? wallWidth * scale : Math.min(scale / 7, 1.5 + scale / 16)));
  }

  /** @param {number} node @returns {Cell} */
  cellOf(node) {
    const colour = this.colourOf(node);
    return { node, colour, mark: this.mark, walls: this.walls };
  }

  /** @param {number} node */
  colourOf(node) {
    const { scene, palette, allWalls, picture, routeOrder } = this;
    const { timeline, heat, seen } = picture;
    let walls = allWalls ? allWalls[node] : 0;
    let mark = 0;
    if (timeline) {
      const begin = timeline.first[node];
      const end = timeline.first[node + 1];
      let next = begin;
      for (let high = end; next < high; ) {
        const middle = (next + high) >> 1;
        if (timeline.steps[middle] <= picture.step) next = middle + 1;
        else high = middle;
      }
      if (next > begin) mark = timeline.marks[next - 1];
      if (next < end && timeline.pending) walls ^= timeline.pending[next];
    }
    const isHidden = seen !== undefined && !seen[node];
    this.mark = mark;
    this.walls = isHidden || this.marksOnly ? 0 : walls;

    if (this.marksOnly) return mark && palette.marks[mark];
    if (!allWalls && timeline && picture.isCarving) return mark ? palette.marks[mark] : palette.wall;
    if (allWalls && !scene.inside[node]) return palette.paper;
    if (isHidden) return palette.fog;
    if (!scene.inside[node]) return this.rock;
    if (routeOrder?.[node] && routeOrder[node] <= picture.routeCount) return palette.route;
    if (heat && !mark && heat.distances[node] >= 0) {
      return palette.heat[((255 * heat.distances[node]) / (heat.farthest || 1)) | 0];
    }
    // A wash could be mistaken for the marks of a replay.
    const wash = timeline ? 0 : this.look.wash?.[node];
    const colour = wash ? palette.wash[wash] : palette.marks[mark];
    const depth = scene.terrain ? this.depths[scene.terrain[node]] : 0;
    return depth ? blend(colour, palette.terrain, mark ? depth >> 1 : depth) : colour;
  }
}
