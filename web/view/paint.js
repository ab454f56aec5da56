// Paints one picture of a maze.
import { signal } from "@preact/signals";
import { catalogue } from "../build-info.js";
import { question } from "../state/questions.js";
import { scene as shownScene, view } from "../state/state.js";
import { FarView } from "./far.js";
import { Frame } from "./frame.js";
import { NearView } from "./near.js";
import { drawArrow, drawEnds, drawOutline, drawRing, drawThread } from "./overlay.js";
import { cssOf, themed } from "./palette.js";
import { drawShapes } from "./pen.js";

/**
 * @typedef {import("./overlay.js").Easel} Easel
 *
 * @typedef {object} Picture
 * @property {import("../types.js").Scene} scene
 * @property {import("../types.js").Timeline} [timeline]
 * @property {boolean} [isCarving] In a carving, a block without a mark is still rock.
 * @property {number} step
 * @property {{distances: ArrayLike<number>, farthest: number, nextNodes?: Int32Array | null} | null} heat
 * @property {ArrayLike<number>} route
 * @property {number} routeCount How many of the route's nodes to draw.
 * @property {import("../types.js").Point[]} ends The start first.
 * @property {number} cursor The node that the keyboard is on, or -1.
 * @property {boolean} [ruled]
 * @property {Uint8Array} [seen] A node with 0 here is hidden.
 * @property {Uint8Array} [knownWalls] [node] -> the sides to draw in full ink. The maze's own walls are then pale.
 * @property {Set<number>} [written] The nodes that text will be written in. Marks then leave cells' middles clear.
 * @property {{image: CanvasImageSource, box: number[], opacity: number} | null} [underlay] A photograph, with its
 *   left, top, right and bottom. It covers the floor and the walls, and not the search.
 * @property {(easel: Easel) => unknown} [under] Paints between the maze and its ends.
 * @property {(easel: Easel) => unknown} [over]
 */

/** Tubes, curves and stairs are lost from afar, so they are drawn as shapes for longer, while the view rests. */
const MAX_DETAILED_CELLS = 12_000;
const REST_MS = 200;
const LEAST_FOR_DETAIL = 6;
const LEAST_FOR_ARROWS = 11;
const MARKS_ON_A_PHOTO = 0.6;

/** The settings of Python's Style that the view has. */
export const styleInView = () =>
  Object.fromEntries(Object.entries(view.value).filter(([name, text]) => text && name in catalogue.settings.style));

const wantedLook = question("canvas.look", () => {
  const [style, given] = [styleInView(), shownScene.value?.look.settings ?? {}];
  return Object.keys({ ...style, ...given }).some((name) => style[name] !== given[name]) && { style };
});

/** @type {{inputs: unknown[], view: NearView | FarView} | null} */
let cached = null;
const moving = signal(false);
let camerasKey = "";
let resting = 0;

/** @param {Easel} plainEasel @param {Picture} picture @param {number} maxSamples */
export function paintPane(plainEasel, picture, maxSamples) {
  const { scene, timeline, step, heat, underlay } = picture;
  /** @type {import("./parts.js").Look} */
  const look = wantedLook.value ?? scene.look;
  const easel = { ...plainEasel, palette: themed(plainEasel.palette, look), look };
  const { context, camera, palette } = easel;
  context.fillStyle = cssOf(palette.paper);
  context.fillRect(0, 0, camera.width, camera.height);

  const frame = new Frame(picture, look, palette);
  const shown = viewFor(easel, frame, maxSamples);
  shown.draw(easel, frame);
  if (underlay)
    drawUnderlay(easel, underlay, timeline && (() => shown.draw(easel, Object.assign(frame, { marksOnly: true }))));
  drawShapes(easel, look.labels);
  if (heat?.nextNodes && shown instanceof NearView && camera.scale >= LEAST_FOR_ARROWS) {
    for (const node of shown.nodes) {
      if (heat.nextNodes[node] >= 0) drawArrow(easel, node, heat.nextNodes[node]);
    }
  }
  if (!look.fillsRoute || underlay) drawThread(easel, picture.route, { count: picture.routeCount });
  if (shown instanceof NearView && scene.grid.floors > 1) shown.drawStairs(easel, frame);
  picture.under?.(easel);
  const covered = scene.ends.map((node) => Boolean(picture.written?.has(node)));
  drawEnds(easel, picture.ends, covered);
  const current = timeline && step < timeline.length ? timeline.current[step] : -1;
  if (current >= 0) (picture.written ? drawOutline : drawRing)(easel, current);
  picture.over?.(easel);
  if (picture.cursor >= 0) drawRing(easel, picture.cursor);
}

/** @param {Easel} easel @param {NonNullable<Picture["underlay"]>} underlay @param {() => void} [drawMarks] */
function drawUnderlay({ context, camera }, { image, box: [left, top, right, bottom], opacity }, drawMarks) {
  Object.assign(context, { globalAlpha: opacity, imageSmoothingEnabled: true });
  context.drawImage(
    image,
    ...camera.toScreen([left, top]),
    (right - left) * camera.scale,
    (bottom - top) * camera.scale,
  );
  context.globalAlpha = MARKS_ON_A_PHOTO * opacity;
  drawMarks?.();
  context.globalAlpha = 1;
}

/** Whether the camera is being dragged or zoomed, as against having jumped. @param {string} key */
function isMoving(key) {
  if (key !== camerasKey) {
    if (resting) moving.value = true;
    clearTimeout(resting);
    resting = setTimeout(() => {
      resting = 0;
      moving.value = false;
    }, REST_MS);
    camerasKey = key;
  }
  return moving.value;
}

/** @param {Easel} easel @param {Frame} frame @param {number} maxSamples */
function viewFor(easel, frame, maxSamples) {
  const { camera, geometry } = easel;
  const { look, scene, picture } = frame;
  const hasDetail = look.tubes || look.roundedWalls || scene.grid.floors > 1 || picture.heat?.nextNodes;
  const [across, down] = geometry.grid.extent;
  const isLarge = across * down > geometry.grid.nearCells;
  const showsDetail = Boolean(hasDetail && isLarge && camera.scale >= LEAST_FOR_DETAIL && !isMoving(camera.key));
  const inputs = [camera.key, maxSamples, geometry, look, showsDetail];
  if (cached?.inputs.every((input, index) => input === inputs[index])) return cached.view;
  const nodes = geometry.nodesIn(camera, showsDetail ? MAX_DETAILED_CELLS : undefined);
  cached = { inputs, view: nodes ? new NearView(nodes) : new FarView(easel, frame, maxSamples) };
  return cached.view;
}
