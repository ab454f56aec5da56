// The maze's colours: the style sheet's, or a theme's. A "pixel" is a colour as ImageData holds it.
import { catalogue } from "../build-info.js";

const NAMES = /** @type {const} */ ([
  "floor",
  "wall",
  "route",
  "start",
  "goal",
  "frontier",
  "reached",
  "retreated",
  "current",
  "terrain",
  "near",
  "midway",
  "far",
  "hover",
  "line",
]);

/** @typedef {Record<(typeof NAMES)[number], string> & {outside?: string, between?: string}} Colours */

/** @param {string} colour As #rrggbb. */
function pixelOf(colour) {
  const value = Number.parseInt(colour.slice(1), 16);
  return (value >> 16) | (value & 0xff00) | ((value & 255) << 16) | (255 << 24);
}

/** @param {number} pixel */
export const cssOf = (pixel) => `rgb(${pixel & 255},${(pixel >> 8) & 255},${(pixel >> 16) & 255})`;

/** @param {number} from @param {number} to @param {number} amount From 0 to 256. */
export function blend(from, to, amount) {
  const redBlue = ((from & 0xff00ff) * (256 - amount) + (to & 0xff00ff) * amount) >>> 8;
  const green = ((from & 0xff00) * (256 - amount) + (to & 0xff00) * amount) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | (255 << 24);
}

/** 256 pixels in even steps through the colours. Neighbours are alike, so that a near view has few to fill. */
function ramp(/** @type {string[]} */ colours) {
  const stops = colours.map(pixelOf);
  return Int32Array.from({ length: 256 }, (_, level) => {
    const place = ((level & ~3) / 253) * (stops.length - 1);
    return blend(stops[Math.floor(place)], stops[Math.floor(place) + 1], Math.round((place % 1) * 256));
  });
}

/** @param {Colours} css @param {import("./parts.js").Look} [look] */
function paletteOf(css, look) {
  const [floor, wall] = [pixelOf(css.floor), pixelOf(css.wall)];
  const isDark = (floor & 0xff00) < (wall & 0xff00);
  const marks = [floor];
  for (const [name, mark] of Object.entries(catalogue.marks)) marks[mark] = pixelOf(css[/** @type {"far"} */ (name)]);
  const wash = (isDark ? look?.darkWashColours : look?.washColours) ?? [css.near, css.far];
  const outside = pixelOf(css.outside ?? css.hover);
  return {
    css,
    floor,
    wall,
    outside,
    paper: look?.showsOutside ? outside : floor,
    between: pixelOf(css.between ?? css.line),
    fog: blend(floor, wall, 60),
    route: pixelOf(css.route),
    terrain: pixelOf(css.terrain),
    marks,
    wash: ramp(wash),
    heat: ramp(look?.colours.floor ? wash : [css.near, css.midway, css.far]),
  };
}

/** @param {Partial<Colours>} [overrides] */
export function readPalette(overrides) {
  const style = getComputedStyle(document.documentElement);
  const own = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  // On another floor, such as paper, the page's own tints could be far too dark.
  const tints = overrides?.floor && { hover: overrides.floor, line: "#cccccc" };
  return paletteOf(/** @type {Colours} */ ({ ...own, ...tints, ...overrides }));
}

/** @param {Palette} palette @param {import("./parts.js").Look} look */
export const themed = (palette, look) => paletteOf({ ...palette.css, ...look.colours }, look);

/** @typedef {ReturnType<typeof paletteOf>} Palette */
