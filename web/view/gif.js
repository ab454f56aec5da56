// Saves the replay on screen as an animated GIF. Python draws the frames, and gifenc encodes them.
// @ts-expect-error The library has no types.
import { GIFEncoder } from "gifenc";
import { download } from "../dom.js";
import { ask } from "../state/actions.js";
import { panes } from "../state/layers.js";
import { showsRoute } from "../state/state.js";
import { styleInView } from "./paint.js";

/**
 * @typedef {object} Film See py/clew/drawing/film.py.
 * @property {[number, number]} size
 * @property {number[][]} palette
 * @property {Uint8Array} first
 * @property {[Int32Array, Uint8Array][]} changes
 * @property {number[]} delays
 * @property {number[][]} captions
 * @property {Uint8Array} inks
 * @property {number} unchanged
 */

/** A frame is left in place under the next. */
const KEEP = 1;

/** Writes each title into its strip of the first frame. @param {Film} film @param {string[]} titles */
function writeCaptions({ size, first, captions, inks }, titles) {
  captions.forEach(([left, top, width, height], pane) => {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(width, height).getContext("2d")
    );
    Object.assign(context, { font: `600 ${0.55 * height}px system-ui, sans-serif`, textAlign: "center" });
    context.fillText(titles[pane], width / 2, 0.8 * height, 0.95 * width);
    const { data } = context.getImageData(0, 0, width, height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const shade = Math.round((data[4 * pixel + 3] / 255) * (inks.length - 1));
      first[(top + Math.floor(pixel / width)) * size[0] + left + (pixel % width)] = inks[shade];
    }
  });
}

/** @param {Film} film @returns {Promise<Uint8Array<ArrayBuffer>>} */
async function encode({ size, palette, first, changes, delays, unchanged }) {
  const gif = GIFEncoder();
  const fullPalette = Array.from({ length: unchanged + 1 }, (_, index) => palette[index] ?? palette[0]);
  gif.writeFrame(first, ...size, { palette: fullPalette, delay: delays[0], dispose: KEEP });
  const frame = new Uint8Array(first.length);
  for (const [index, [pixels, colours]] of changes.entries()) {
    frame.fill(unchanged);
    for (let at = 0; at < pixels.length; at++) frame[pixels[at]] = colours[at];
    const options = { transparent: true, transparentIndex: unchanged, delay: delays[index + 1], dispose: KEEP };
    gif.writeFrame(frame, ...size, options);
    // The page stays alive meanwhile.
    if (index % 8 === 7) await new Promise((resume) => setTimeout(resume));
  }
  gif.finish();
  return gif.bytes();
}

export async function saveGif() {
  const shown = panes.peek();
  const own = shown.find(({ solver }) => solver === "yours")?.timeline;
  const bytesOf = (/** @type {ArrayBufferView} */ array) =>
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  const values = {
    style: styleInView(),
    panes: shown.map(({ solver, tuning, route }) => ({
      solver,
      tuning,
      route: showsRoute.peek() ? Array.from(route) : [],
    })),
    ...(own && { first: bytesOf(own.first), steps: bytesOf(own.steps), marks: own.marks }),
  };
  const file = await ask(
    async (call, { link }) => {
      const film = await call("slides.frames", { link, ...values });
      if (film.error) return film;
      writeCaptions(
        film,
        shown.map(({ title }) => title ?? ""),
      );
      return { bytes: await encode(film) };
    },
    {},
    { sameMaze: true },
  );
  if (file) download(file.bytes, `maze-${shown.map(({ solver }) => solver).join("-")}.gif`, "image/gif");
}
