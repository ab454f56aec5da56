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
  const { cover, covers } = walls ?? {};

  for (let y = firstY; y < stopY; y++) {
    const fromTop = top + (y + 0.5) / scale - patches[at + 1];
    // Both count spots. Bands are listed from -1, so that `down` is never negative.
    const across = spots * (patches[at + 4] + fromLeft * patches[at + 6] + fromTop * patches[at + 8]);
    const down = spots * (1 + patches[at + 5] + fromLeft * patches[at + 7] + fromTop * patches[at + 9]);
    // Unless the patch is turned, a whole row of pixels lies on one row of spots.
    const stretch = bandStep ? 1 : stopX - firstX;
    for (let x = 0; x < stopX - firstX; x += stretch) {
      const spotDown = (down + x * bandStep) | 0;
      const band = Math.min(spotDown >> bits, bandTiles.length - 1);
      const spotRow = ((bandTiles[band] << bits) + (spotDown & (spots - 1))) << bits;
      const firstRow = ((spotDown >> bits) - 1) * bandRows;
      const repeat = bandColumns[band];
      const step = columnStep / repeat;
      // One repeat is added, so that this is never negative either.
      let place = (across + x * columnStep) / repeat + spots;
      for (let pixel = y * width + firstX + x, stop = pixel + stretch; pixel < stop; pixel++, place += step) {
        const firstColumn = ((place >> bits) - 1) * repeat;
        let spot = spotRow + (place & (spots - 1));
        let row = firstRow + spotRows[spot];
        let column = firstColumn + spotColumns[spot];
        if (row < 0 || row >= rows || column < 0 || column >= columns) {
          // Just beyond the edge, a pixel may yet be on the outer wall of the cell next to it.
          spot += otherCell;
          row = firstRow + spotRows[spot];
          column = closesUp ? (firstColumn + columns) % columns : firstColumn + spotColumns[spot];
          if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
          if (!covers?.[spot] && !(closesUp && row === firstRow)) continue;
        }
        nodes[pixel] = firstNode + row * columns + column;
        if (cover && covers) cover[pixel] = covers[spot];
      }
    }
  }
}
