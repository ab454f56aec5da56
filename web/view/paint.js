// Paints one picture of a maze.
import { FarView } from "./far.js";
import { Frame } from "./frame.js";
import { NearView } from "./near.js";
import { drawEnds, drawRing, drawThread } from "./overlay.js";

/**
 * @typedef {import("./overlay.js").Easel} Easel
 *
 * @typedef {object} Picture
 * @property {import("../types.js").Scene} scene
 * @property {import("../types.js").View} look
 * @property {import("../types.js").Timeline} [timeline]
 * @property {number} step
 * @property {{distances: Int32Array, farthest: number, arrows?: Uint8Array | null} | null} heat
 * @property {ArrayLike<number>} route
 * @property {number} routeCount How many of the route's nodes to draw.
 * @property {import("../types.js").Point[]} ends The start first.
 * @property {number} cursor The node that the keyboard is on, or -1.
 * @property {boolean} [ruled]
 * @property {Uint8Array} [seen] A node with 0 here is hidden.
 * @property {(easel: Easel) => unknown} [under] Paints between the maze and its ends.
 * @property {(easel: Easel) => unknown} [over]
 */

const MAX_NEAR_CELLS = 2600;

/** @type {{key: string, view: NearView | FarView} | null} */
let cached = null;

/** @param {Easel} easel @param {Picture} picture @param {number} maxSamples */
export function paintPane(easel, picture, maxSamples) {
  const { context, camera, palette } = easel;
  const { scene, timeline, step, heat } = picture;
  context.fillStyle = palette.css.floor;
  context.fillRect(0, 0, camera.width, camera.height);
  const frame = new Frame(scene, palette, { timeline, step, heat, thick: picture.look.look === "blocks" });
  viewFor(easel, frame, maxSamples).draw(context, frame, Boolean(picture.ruled));
  drawThread(easel, picture.route, { count: picture.routeCount });
  picture.under?.(easel);
  drawEnds(easel, picture.ends);
  if (timeline && step < timeline.length && timeline.current[step] >= 0) drawRing(easel, timeline.current[step]);
  picture.over?.(easel);
  if (picture.cursor >= 0) drawRing(easel, picture.cursor);
}

/** @param {Easel} easel @param {Frame} frame @param {number} maxSamples */
function viewFor({ camera, geometry }, frame, maxSamples) {
  const key = `${camera.key} ${frame.thick} ${maxSamples}`;
  if (cached?.key === key && cached.view.geometry === geometry) return cached.view;
  const [across, down] = geometry.grid.extent;
  const inSight = Math.min(across, camera.width / camera.scale) * Math.min(down, camera.height / camera.scale);
  const view =
    inSight <= MAX_NEAR_CELLS
      ? new NearView(geometry, camera)
      : new FarView(geometry, camera, (scale) => frame.wallPixels(scale), maxSamples);
  cached = { key, view };
  return view;
}
