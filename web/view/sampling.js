// For each pixel of a view: the node under it, and the walls that would cover it. Python's atlas says which.

/**
 * @typedef {object} Area
 * @property {number} width
 * @property {number} height
 * @property {number} left Where the first pixel's corner is in the maze.
 * @property {number} top
 * @property {number} scale Pixels to a cell.
 *
 * @typedef {object} Walls
 * @property {Uint16Array} covers [spot of the atlas] -> the cover of a pixel there.
 * @property {Uint16Array} cover [pixel] -> the sides that would cover it, and from AMOUNT up, how fully.
 */

/** Counts as a wall of every cell: the post where walls meet. */
export const POST = 1 << 8;
export const AMOUNT = 1 << 9;
export const FULL = 127;
const PATCH_NUMBERS = 10;

/** @param {import("./parts.js").Grid} grid @param {number} scale @param {number} thickness Of a wall, in pixels. */
export function coversOf({ atlas: { sides, distances, cornerDistances } }, scale, thickness) {
  // Square walls are given sharper edges, so that they stay crisp.
  const sharpness = cornerDistances ? 3 : 1;
  const covers = new Uint16Array(sides.length);
  for (let spot = 0; spot < covers.length; spot++) {
    const share = Math.min(1, (thickness / 2 - distances[spot] * scale) * sharpness + 0.5);
    const isPost = cornerDistances && cornerDistances[spot] * scale < thickness / 2;
    if (share > 0) covers[spot] = (1 << sides[spot]) | (isPost ? POST : 0) | (Math.round(share * FULL) * AMOUNT);
  }
  return covers;
}

/**
 * @param {import("./parts.js").Grid} grid
 * @param {Area} area
 * @param {Int32Array} nodes It is given -1 beyond the maze.
 * @param {Walls} [walls]
 */
export function sample(grid, area, nodes, walls) {
  nodes.fill(-1, 0, area.width * area.height);
  for (let floor = 0; floor < grid.floors; floor++) {
    const [x, y] = grid.shifts[floor];
    const onFloor = { ...area, left: area.left - x, top: area.top - y };
    const [right, bottom] = [onFloor.left + area.width / area.scale, onFloor.top + area.height / area.scale];
    const { patches } = grid.atlas;
    for (let at = 0; at < patches.length; at += PATCH_NUMBERS) {
      if (patches[at] > right || patches[at + 1] > bottom) continue;
      if (patches[at + 2] < onFloor.left || patches[at + 3] < onFloor.top) continue;
      samplePatch(grid, at, onFloor, floor * grid.rows * grid.columns, nodes, walls);
    }
  }
}

/**
 * @param {import("./parts.js").Grid} grid
 * @param {number} at Where the patch's numbers begin.
 * @param {Area} area
 * @param {number} firstNode
 * @param {Int32Array} nodes
 * @param {Walls} [walls]
 */
function samplePatch({ atlas, rows, columns }, at, { width, height, left, top, scale }, firstNode, nodes, walls) {
  const { patches, bits, bandRows, bandTiles, bandColumns, closesUp } = atlas;
  const { rows: spotRows, columns: spotColumns } = atlas;
  const spots = 1 << bits;
  const otherCell = spotRows.length / 2;
  const firstX = Math.max(0, Math.ceil((patches[at] - left) * scale - 0.5));
  const firstY = Math.max(0, Math.ceil((patches[at + 1] - top) * scale - 0.5));
  const stopX = Math.min(width, Math.ceil((patches[at + 2] - left) * scale - 0.5));
  const stopY = Math.min(height, Math.ceil((patches[at + 3] - top) * scale - 0.5));
  const fromLeft = left + (firstX + 0.5) / scale - patches[at];
  const columnStep = (patches[at + 6] * spots) / scale;
  const bandStep = (patches[at + 7] * spots) / scale;

  for (let y = firstY; y < stopY; y++) {
    const fromTop = top + (y + 0.5) / scale - patches[at + 1];
    // Both count spots. Bands are listed from -1, so this one is never negative.
    let across = spots * (patches[at + 4] + fromLeft * patches[at + 6] + fromTop * patches[at + 8]);
    let down = spots * (1 + patches[at + 5] + fromLeft * patches[at + 7] + fromTop * patches[at + 9]);
    let [lastDown, spotRow, firstRow, repeat, shrink] = [-1, 0, 0, 1, 1];
    for (let pixel = y * width + firstX; pixel < y * width + stopX; pixel++, across += columnStep, down += bandStep) {
      if ((down | 0) !== lastDown) {
        lastDown = down | 0;
        const band = Math.min(lastDown >> bits, bandTiles.length - 1);
        spotRow = ((bandTiles[band] << bits) + (lastDown & (spots - 1))) << bits;
        firstRow = ((lastDown >> bits) - 1) * bandRows;
        repeat = bandColumns[band];
        shrink = 1 / repeat;
      }
      const spotAcross = Math.floor(across * shrink);
      const firstColumn = (spotAcross >> bits) * repeat;
      let spot = spotRow + (spotAcross & (spots - 1));
      let row = firstRow + spotRows[spot];
      let column = firstColumn + spotColumns[spot];
      if (row < 0 || row >= rows || column < 0 || column >= columns) {
        // Just beyond the edge, a pixel may yet be on the outer wall of the cell next to it.
        spot += otherCell;
        row = firstRow + spotRows[spot];
        column = closesUp ? (firstColumn + columns) % columns : firstColumn + spotColumns[spot];
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        if (!walls?.covers[spot] && !(closesUp && row === firstRow)) continue;
      }
      nodes[pixel] = firstNode + row * columns + column;
      if (walls) walls.cover[pixel] = walls.covers[spot];
    }
  }
}
