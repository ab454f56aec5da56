// Numbers written in cells, with an arrowhead towards each cell's parent.

/** @typedef {import("../view/overlay.js").Easel} Easel */

/** The radius of a cell's room, in CSS pixels, that one line of text needs, and that two lines need. */
const [ROOM_FOR_ONE, ROOM_FOR_TWO] = [7.5, 16];
/** The width of a digit, as a share of the font's size. */
const DIGIT_WIDTH = 0.6;
/** The frontier is amber in every theme. */
const ON_THE_FRONTIER = "#14161d";

/** The nodes in sight that are large enough to write in. @param {Easel} easel @returns {number[]} */
export function legibleIn({ geometry, camera }) {
  const isLegible = geometry.room() * camera.scale >= ROOM_FOR_ONE * camera.density;
  // A tunnel's text would lie on its bridge's.
  return isLegible ? [...(geometry.nodesIn(camera) ?? [])].filter((node) => !geometry.isTunnel(node)) : [];
}

/** @param {Easel} easel @param {{node: number, main: string, small?: string, parent?: number, is_waiting?: boolean}[]} labels */
export function drawLabels(easel, labels) {
  const { context, camera, geometry, palette } = easel;
  const room = geometry.room() * camera.scale;
  context.save();
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  for (const { node, main, small, parent = -1, is_waiting } of labels) {
    context.fillStyle = is_waiting ? ON_THE_FRONTIER : palette.css.wall;
    const [x, y] = camera.toScreen(geometry.centre(node));
    const write = (
      /** @type {string} */ text,
      /** @type {number} */ size,
      /** @type {number} */ down,
      weight = 400,
    ) => {
      context.font = `${weight} ${Math.min(size, 1.7 / (DIGIT_WIDTH * text.length)) * room}px system-ui, sans-serif`;
      context.fillText(text, x, y + down * room);
    };
    if (small && room >= ROOM_FOR_TWO * camera.density) {
      write(small, 0.5, -0.36);
      write(main, 0.72, 0.3, 650);
    } else if (main) write(main, room >= ROOM_FOR_TWO * camera.density ? 0.75 : 1.02, 0.06, 500);
    if (parent >= 0) drawArrowhead(easel, [x, y], geometry.toward(node, parent), room);
  }
  context.restore();
}

/**
 * It lies across the cell's edge, clear of the text.
 * @param {Easel} easel
 * @param {number[]} centre
 * @param {number[]} heading
 * @param {number} room
 */
function drawArrowhead({ context }, [x, y], [dx, dy], room) {
  const reach = room / (Math.max(Math.abs(dx), Math.abs(dy)) || 1);
  const [tip, base, half] = [reach + 0.14 * room, reach - 0.14 * room, 0.17 * room];
  context.beginPath();
  context.moveTo(x + dx * tip, y + dy * tip);
  context.lineTo(x + dx * base - dy * half, y + dy * base + dx * half);
  context.lineTo(x + dx * base + dy * half, y + dy * base - dx * half);
  context.fill();
}
