// Keys, swipes and drags that walk the maze in the game, and the camera that follows.
import { changeGame, game, here, isWon, move, neighbour, openSides, sideBack, ways } from "../state/game.js";
import { speak } from "../state/messages.js";
import { scene } from "../state/state.js";
import { ARROWS } from "./cursor.js";
import { camera, geometry, redraw } from "./stage.js";

/** @typedef {import("../types.js").Point} Point */

/** @type {Record<string, Point>} */
const HEADINGS = {
  ...ARROWS,
  w: [0, -1],
  a: [-1, 0],
  s: [0, 1],
  d: [1, 0],
  q: [-1, -1],
  e: [1, -1],
  z: [-1, 1],
  c: [1, 1],
};
/** @type {Record<string, string>} */
const STAIRS = { r: "upstairs", pageup: "upstairs", f: "downstairs", pagedown: "downstairs" };
const COMPASS = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];

/** A way counts as along a heading if the cosine between them is more than this. */
const ALONG = 0.35;
/** In CSS pixels: cells smaller than the first are zoomed to the second. */
const [LEAST_CELL, ROOMY_CELL] = [12, 26];
const [SWIPE_PIXELS, DRAG_PIXELS, BALL_PIXELS] = [26, 40, 24];

/** A unit vector; for stairs, [0, 0]. @param {number} side @returns {Point} */
function headingOf(side) {
  if (scene.value?.grid.unit === "cell") return geometry.value.heading(here.value, side);
  // Blocks may have diagonals, which the drawing does not know.
  const [[x, y], [nextX, nextY]] = [here.value, neighbour(here.value, side)].map((node) => geometry.value.centre(node));
  const length = Math.hypot(nextX - x, nextY - y);
  return [(nextX - x) / length, (nextY - y) / length];
}

/** @param {number} side */
export function nameOf(side) {
  const [x, y] = headingOf(side);
  if (!x && !y) return neighbour(here.value, side) > here.value ? "upstairs" : "downstairs";
  return COMPASS[Math.round(Math.atan2(x, -y) / (Math.PI / 4)) & 7];
}

export function describeWays() {
  const listed = openSides().map(
    (side, index) => `${index + 1} ${nameOf(side)}${side === sideBack() ? " (back)" : ""}`,
  );
  return `Open: ${listed.join(", ") || "nothing"}.`;
}

/** A floor's box, with room for the name above it. @param {number[]} box */
const withHeading = ([left, top, width, height]) => [left, top - width / 6, width, height + width / 6];

let isDragging = false;

/** Keeps the walker in sight. @param {boolean} isNewFloor */
export function followWalker(isNewFloor) {
  if (here.value < 0) return;
  // A picture's passages are many blocks wide, so it needs no zoom.
  const isCramped = () => camera.scale < LEAST_CELL * camera.density && !scene.value?.picture;
  const floor = ways.value.hasFloors && geometry.value.floorBox(here.value);
  if (isNewFloor && floor && (!camera.isFitted || camera.scale < ROOMY_CELL * camera.density))
    camera.frame(withHeading(floor));
  if (isNewFloor && isCramped()) camera.zoom((ROOMY_CELL * camera.density) / camera.scale);
  // If the view moved under a still finger, the ball would run on by itself.
  const isHeld = isDragging && !isNewFloor;
  if (!isHeld && !(floor && camera.shows(floor))) camera.reveal(geometry.value.centre(here.value));
  redraw();
}

let clock = 0;

/** The clock stands still until the next move. */
export function stopClock() {
  clearInterval(clock);
  clock = 0;
}

function tick() {
  if (!game.value?.moves || isWon.value) stopClock();
  else if (!document.hidden) changeGame({ seconds: game.value.seconds + 1 });
}

/** @param {number | undefined} side */
export function walk(side) {
  if (!game.value || isWon.value) return;
  if (side === undefined) return speak(`A wall. ${describeWays()}`);
  const floorOf = () => (ways.value.hasFloors ? Math.floor(here.value / ways.value.floorSize) : 0);
  const floor = floorOf();
  move(side);
  clock ||= setInterval(tick, 1000);
  followWalker(floor !== floorOf());
  if (!isWon.value) speak(describeWays());
}

/** The open side that best suits a heading. Between equals, onward beats back. @param {Point} heading */
function sideToward([x, y]) {
  const match = (/** @type {number} */ side) => {
    const [sideX, sideY] = headingOf(side);
    return (sideX * x + sideY * y) / Math.hypot(x, y) - (side === sideBack() ? 0.01 : 0);
  };
  const [best] = openSides().sort((one, other) => match(other) - match(one));
  return best !== undefined && match(best) > ALONG ? best : undefined;
}

/** Walks toward the pointer for as long as each move brings the ball closer. @param {Point} point */
function chase([x, y]) {
  const away = (/** @type {number} */ node) => {
    const [nodeX, nodeY] = geometry.value.centre(node);
    return Math.hypot(x - nodeX, y - nodeY);
  };
  const most = Math.max(8, (DRAG_PIXELS * camera.density) / camera.scale);
  for (let moves = 0; moves < most && !isWon.value; moves++) {
    const distanceBy = (/** @type {number} */ side) => away(neighbour(here.value, side));
    const level = openSides().filter((side) => headingOf(side).some(Boolean));
    const [side] = level.sort((one, other) => distanceBy(one) - distanceBy(other));
    if (side === undefined || distanceBy(side) > away(here.value) - 0.15) return;
    walk(side);
  }
}

/** A tap on the ball takes the stairs, if it stands on any. @returns {import("./stage.js").Drag} */
function dragBall() {
  const from = here.value;
  isDragging = true;
  return {
    move: chase,
    end(completed) {
      isDragging = false;
      const stairs = openSides().filter((side) => !headingOf(side).some(Boolean));
      if (completed && here.value === from && stairs.length)
        walk(stairs.find((side) => side !== sideBack()) ?? stairs[0]);
      else followWalker(false);
    },
  };
}

/** @param {Point} origin A pixel. @returns {import("./stage.js").Drag} */
function swipeFrom([fromX, fromY]) {
  const hasFourWays = ways.value.offsets.length === 1 && ways.value.offsets[0].length < 8;
  return {
    move(point) {
      const [x, y] = camera.toScreen(point);
      const [dx, dy] = [x - fromX, y - fromY];
      if (Math.hypot(dx, dy) < SWIPE_PIXELS * camera.density) return;
      /** @type {Point} */
      const straightened = Math.abs(dx) > Math.abs(dy) ? [dx, 0] : [0, dy];
      walk(sideToward(hasFourWays ? straightened : [dx, dy]));
      [fromX, fromY] = [x, y];
    },
    end() {},
  };
}

/** @param {Point} point */
export function press(point) {
  if (!game.value) return;
  const [[ballX, ballY], [x, y]] = [camera.toScreen(geometry.value.centre(here.value)), camera.toScreen(point)];
  const isOnBall = Math.hypot(x - ballX, y - ballY) < Math.max(camera.scale, BALL_PIXELS * camera.density);
  return isOnBall ? dragBall() : swipeFrom([x, y]);
}

/** Whether the key is one that walks. @param {string} key */
export function walkByKey(key) {
  const heading = HEADINGS[key] ?? HEADINGS[key.toLowerCase()];
  const stairs = STAIRS[key.toLowerCase()];
  if (heading) walk(sideToward(heading));
  else if (stairs && ways.value?.hasFloors) walk(openSides().find((side) => nameOf(side) === stairs));
  else if (/^[1-8]$/.test(key)) walk(openSides()[Number(key) - 1]);
  else if (key === "Backspace") walk(sideBack());
  else return false;
  return true;
}
