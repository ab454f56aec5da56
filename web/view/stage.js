// The canvases: one for each pane, all under one camera. They are painted again whenever a signal that they read changes.
import { computed, effect, signal } from "@preact/signals";
import { element } from "../dom.js";
import { heat, layers, panes, result, tool } from "../state/layers.js";
import { step, timelines } from "../state/replay.js";
import { hasEnds, scene, showsRoute } from "../state/state.js";
import { Camera } from "./camera.js";
import { Geometry } from "./geometry.js";
import { paintPane } from "./paint.js";
import { readPalette } from "./palette.js";

/**
 * @typedef {import("../types.js").Point} Point
 * @typedef {import("./overlay.js").Easel} Easel
 *
 * @typedef {object} Drag
 * @property {(point: Point) => void} move
 * @property {(completed: boolean) => void} end
 *
 * @typedef {object} Tool What a layer does with the maze's pointer and keys. Points are in the maze's own units.
 * @property {(point: Point) => Drag | undefined} [press] Without a drag of its own, the view pans.
 * @property {(event: KeyboardEvent) => boolean} [key] Whether it took the key.
 * @property {boolean} [ruled]
 * @property {boolean} [fixedEnds] S and G cannot be dragged.
 */

const CAPTION_PIXELS = 28;
const MAX_SAMPLES = 1_300_000;

export const camera = new Camera();
/** The node that the keyboard is on, or -1. */
export const cursor = signal(-1);
export const draggedEnd = signal(/** @type {{end: number, point: Point} | null} */ (null));

/** Strokes and moved ends change the scene, but not where its cells lie. */
const layoutKey = computed(() => scene.value && [scene.value.id, scene.value.grid.name, scene.value.grid.label].join());

/** Read it only while there is a scene. */
export const geometry = computed(() => {
  void layoutKey.value;
  return new Geometry(/** @type {import("../types.js").Scene} */ (scene.peek()).grid);
});

const darkness = matchMedia("(prefers-color-scheme: dark)");
const palette = signal(readPalette());
darkness.addEventListener("change", () => {
  palette.value = readPalette();
});

/** Goes up when the camera has moved. */
const frames = signal(0);
let isDue = false;

/** Paints at the next frame. Only the camera needs this: all else is in signals. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    frames.value++;
  });
}

/** A figure for each pane, in as many columns as show the maze largest. @param {HTMLElement} surface */
function arrangeFigures(surface) {
  const count = Math.max(1, panes.value.length);
  const { clientWidth, clientHeight, style, children: figures } = surface;
  const [width, height] = camera.extent;
  const scaleAt = (/** @type {number} */ across) =>
    Math.min(clientWidth / across / width, (clientHeight / Math.ceil(count / across) - CAPTION_PIXELS) / height);
  const [across] = [Math.min(2, count), 1, count].sort((a, b) => scaleAt(b) - scaleAt(a));
  style.setProperty("--across", String(across));
  while (figures.length > count) figures[count].remove();
  while (figures.length < count) surface.append(element("figure", {}, element("figcaption"), element("canvas")));
  [...figures].forEach(({ firstElementChild }, index) => {
    const title = panes.value[index]?.title ?? "";
    if (firstElementChild?.textContent !== title) firstElementChild?.replaceChildren(title);
    firstElementChild?.toggleAttribute("hidden", !title);
  });
  return [...surface.querySelectorAll("canvas")];
}

/** @param {import("../types.js").Scene} shown @param {number} index @returns {import("./paint.js").Picture} */
function pictureOf(shown, index) {
  const { solver, route = [] } = panes.value[index] ?? {};
  const timeline = step.value === null ? undefined : timelines.value?.[index];
  const now = step.value ?? 0;
  const isCarved = solver === "carving" && now >= (timeline?.length ?? 0);
  const dragged = draggedEnd.value;
  const ends = shown.ends.map((node, end) => (dragged?.end === end ? dragged.point : geometry.value.centre(node)));
  return {
    scene: shown,
    isCarving: solver === "carving",
    timeline: isCarved ? undefined : timeline,
    step: now,
    heat: heat.value,
    route,
    routeCount: showsRoute.value ? Math.min(route.length, timeline ? now - timeline.length : Infinity) : 0,
    ends: hasEnds.value ? ends : [],
    cursor: cursor.value,
    ruled: tool.value.ruled,
    under: (easel) => layers.value.map((layer) => layer.under?.(easel, index)),
    over: (easel) => layers.value.map((layer) => layer.over?.(easel, index)),
    ...Object.assign({}, ...layers.value.map((layer) => layer.picture?.(index))),
  };
}

/** @param {HTMLCanvasElement} canvas @param {Camera} lens */
function contextOf(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/** @type {Geometry | null} */
let fitted = null;

/** @param {HTMLElement} surface */
function paint(surface) {
  const shown = scene.value;
  surface.classList.toggle("empty", !shown);
  if (!shown) return;
  if (fitted !== geometry.value) {
    fitted = geometry.value;
    camera.extent = shown.grid.extent;
    camera.fit();
    cursor.value = -1;
  }
  const canvases = arrangeFigures(surface);
  const box = canvases[0].getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
  if (width !== camera.width || height !== camera.height) camera.resize(width, height, devicePixelRatio);
  // A caption comes down to meet a maze that does not fill its pane.
  const drop = canvases.length > 1 && camera.isFitted ? Math.max(0, camera.y / camera.density - 8) : 0;
  surface.style.setProperty("--drop", `${drop}px`);
  canvases.forEach((canvas, index) => {
    const easel = { context: contextOf(canvas, camera), camera, palette: palette.value, geometry: geometry.value };
    paintPane(easel, pictureOf(shown, index), MAX_SAMPLES / canvases.length);
  });
}

/** For the browser's own Print command, which cannot wait for Python: the whole maze, black on white. */
function paintSheet() {
  const shown = scene.value;
  if (!shown) return;
  const lens = Object.assign(new Camera(), { extent: shown.grid.extent });
  lens.resize(2100, 2700, 4);
  const sheet = element("canvas", { id: "sheet" });
  const ink = { floor: "#ffffff", wall: "#000000", route: "#e04a24", start: "#0a7562", goal: "#c8381c" };
  const easel = { context: contextOf(sheet, lens), camera: lens, geometry: geometry.value, palette: readPalette(ink) };
  const { ends, heat } = pictureOf(shown, 0);
  const route = (showsRoute.value && result.value?.route) || [];
  paintPane(easel, { scene: shown, ends, heat, route, routeCount: route.length, step: 0, cursor: -1 }, Infinity);
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
}

/** @param {HTMLElement} surface */
export function startPainting(surface) {
  effect(() => {
    void frames.value;
    paint(surface);
  });
  new ResizeObserver(() => frames.value++).observe(surface);
  addEventListener("beforeprint", paintSheet);
}
