// The game: walk the maze, trailing a thread.
import { $, element, fromMarkup } from "../dom.js";
import { setStatus, speak } from "../messages.js";
import { ask } from "../state/actions.js";
import { mode, setPanes, state } from "../state/state.js";
import { ARROWS } from "../view/cursor.js";
import { drawRing, drawThread } from "../view/overlay.js";
import { redraw, stage } from "../view/stage.js";

/** @typedef {import("../types.js").Point} Point */

/** @type {Record<string, Point>} */
const KEYS = {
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
const COMPASS = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
const HINT_MOVES = 6;
const LEAST_CELL_PIXELS = 12;
const SWIPE_PIXELS = 26;
const DRAG_PIXELS = 40;

export const panel = fromMarkup(`<section>
  <h2>Find the way from S to G</h2>
  <div class="scores"><p>Time<b id="time"></b></p><p>Moves<b id="moves"></b></p></div>
  <div id="ways" class="row" role="group" aria-label="Open ways"></div>
  <div class="row even"><button type="button" id="hint">Hint</button><button type="button" id="again">Start again</button></div>
  <p class="note">Use the arrow keys, swipe, or drag the ball. Turn back, and the thread rewinds.</p>
</section>`);
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (panel.querySelector(`#${id}`));

const newGame = (link = "", start = 0) => ({ link, thread: [start], moves: 0, hints: 0, seconds: 0, isOver: false });
let game = newGame();
/** @type {ArrayLike<number>} */
let hint = [];
let clock = 0;

const here = () => game.thread[game.thread.length - 1];
const openSides = () => stage.geometry.sides(here()).filter((side) => ((state.scene?.exits[here()] ?? 0) >> side) & 1);
const timeText = () => `${Math.floor(game.seconds / 60)}:${String(game.seconds % 60).padStart(2, "0")}`;

/** @param {number} side */
function nameOf(side) {
  const [x, y] = stage.geometry.heading(here(), side);
  return COMPASS[Math.round(Math.atan2(x, -y) / (Math.PI / 4)) & 7];
}

/** @param {number | undefined} side */
function walk(side) {
  if (game.isOver || !state.scene) return;
  if (side === undefined) return speak(`A wall. ${describeWays()}`);
  const next = stage.geometry.neighbour(here(), side);
  if (next === game.thread.at(-2)) game.thread.pop();
  else game.thread.push(next);
  game.moves++;
  hint = next === hint[1] ? Array.from(hint).slice(1) : [];
  clock ||= setInterval(() => {
    game.seconds++;
    part("time").textContent = timeText();
  }, 1000);
  arrive();
}

function describeWays() {
  const back = game.thread.at(-2);
  const ways = openSides().map(
    (side, index) => `${index + 1} ${nameOf(side)}${stage.geometry.neighbour(here(), side) === back ? " (back)" : ""}`,
  );
  return `Open: ${ways.join(", ") || "nothing"}.`;
}

function arrive() {
  game.isOver = state.scene?.ends.includes(here(), 1) ?? false;
  [part("time").textContent, part("moves").textContent] = [timeText(), String(game.moves)];
  const hadFocus = part("ways").contains(document.activeElement);
  const buttons = (game.isOver ? [] : openSides()).map((side, index) =>
    element(
      "button",
      { type: "button", onclick: () => walk(side) },
      element("kbd", {}, String(index + 1)),
      nameOf(side),
    ),
  );
  part("ways").replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? part("again")).focus({ preventScroll: true });
  stage.camera.reveal(stage.geometry.centre(here()));
  redraw();
  if (game.isOver) finish();
  else speak(describeWays());
}

async function finish() {
  leave();
  const finished = game;
  const best = await ask("way_on", { node: game.thread[0] }, { sameMaze: true });
  if (!best || game !== finished || mode() !== "play") return;
  const verdict = game.moves === best.moves ? "Nobody could do it in fewer!" : `The best is ${best.moves}.`;
  const help = game.hints ? `, with ${game.hints} hint${game.hints > 1 ? "s" : ""}` : "";
  setStatus(`You made it in ${game.moves} moves (${state.scene?.grid.unit}s) and ${timeText()}${help}. ${verdict}`);
}

async function giveHint() {
  if (game.isOver) return;
  const node = here();
  const way = await ask("way_on", { node }, { sameMaze: true });
  if (!way || node !== here() || mode() !== "play") return;
  if (!way.solvable) return setStatus("This maze has no way to the goal.");
  game.hints++;
  hint = way.route.slice(0, HINT_MOVES + 1);
  const index = openSides().findIndex((side) => stage.geometry.neighbour(node, side) === hint[1]);
  speak(`Hint: take ${index + 1}, ${nameOf(openSides()[index])}. The goal is ${way.moves} moves away.`);
  redraw();
}

/** The open side that best suits a direction. Between equals, onward beats back. @param {Point} toward */
function sideToward(toward) {
  const { geometry } = stage;
  const [best, second] = geometry.facing(here(), openSides(), toward);
  if (second === undefined || geometry.neighbour(here(), best) !== game.thread.at(-2)) return best;
  const match = (/** @type {number} */ side) =>
    geometry.heading(here(), side).reduce((sum, value, axis) => sum + value * toward[axis], 0);
  return match(best) - match(second) < 0.01 ? second : best;
}

/** Walks toward the pointer for as long as each move brings the ball closer. @param {Point} point */
function follow([x, y]) {
  const away = (/** @type {number} */ node) => {
    const [nodeX, nodeY] = stage.geometry.centre(node);
    return Math.hypot(x - nodeX, y - nodeY);
  };
  const most = Math.max(8, (DRAG_PIXELS * stage.camera.density) / stage.camera.scale);
  for (let moves = 0; moves < most && !game.isOver; moves++) {
    const distanceBy = (/** @type {number} */ side) => away(stage.geometry.neighbour(here(), side));
    const [side] = openSides().sort((a, b) => distanceBy(a) - distanceBy(b));
    if (side === undefined || distanceBy(side) > away(here()) - 0.15) return;
    walk(side);
  }
}

/** @type {import("../view/stage.js").Tool} */
export const tool = {
  fixedEnds: true,
  press(point) {
    const { camera, geometry } = stage;
    const [[ballX, ballY], origin] = [camera.toScreen(geometry.centre(here())), camera.toScreen(point)];
    if (Math.hypot(origin[0] - ballX, origin[1] - ballY) < Math.max(camera.scale, 24 * camera.density)) {
      return { move: follow, end() {} };
    }
    let [fromX, fromY] = origin;
    const swipe = (/** @type {Point} */ moved) => {
      const [x, y] = camera.toScreen(moved);
      if (Math.hypot(x - fromX, y - fromY) < SWIPE_PIXELS * camera.density) return;
      const [dx, dy] = [x - fromX, y - fromY];
      walk(sideToward(geometry.isSquare ? (Math.abs(dx) > Math.abs(dy) ? [dx, 0] : [0, dy]) : [dx, dy]));
      [fromX, fromY] = [x, y];
    };
    return { move: swipe, end() {} };
  },
  key({ key }) {
    const toward = KEYS[key] ?? KEYS[key.toLowerCase()];
    if (toward) walk(sideToward(toward));
    else if (/^[1-6]$/.test(key)) walk(openSides()[Number(key) - 1]);
    else if (key === "Backspace")
      walk(openSides().find((side) => stage.geometry.neighbour(here(), side) === game.thread.at(-2)));
    else if (key.toLowerCase() === "h") giveHint();
    else return false;
    return true;
  },
  draw(easel) {
    if (game.link !== state.scene?.link) return;
    drawThread(easel, game.thread);
    drawThread(easel, hint, { colour: easel.palette.css.start, dotted: true });
  },
  drawOnTop: (easel) =>
    game.link === state.scene?.link && game.moves > 0 && !game.isOver && drawRing(easel, here(), true),
};

export function refresh() {
  const { scene } = state;
  setPanes([]);
  if (!scene) return leave();
  if (game.link !== scene.link) {
    leave();
    [game, hint] = [newGame(scene.link, scene.ends[0]), []];
  }
  setStatus("Find the way from S to G.", `${scene.grid.label}.`);
  // The canvas has its size only after this frame.
  requestAnimationFrame(() => {
    // A picture's passages are many blocks wide, so it needs no zoom.
    if (scene.backdrop) return;
    const { camera, geometry } = stage;
    if (mode() !== "play" || state.scene !== scene || camera.scale >= LEAST_CELL_PIXELS * camera.density) return;
    camera.zoom((26 * camera.density) / camera.scale);
    camera.reveal(geometry.centre(here()));
    redraw();
  });
  arrive();
}

/** The clock stands still until the next move. */
export function leave() {
  clearInterval(clock);
  clock = 0;
}

part("hint").onclick = () => {
  giveHint();
  $("stage").focus({ preventScroll: true });
};
part("again").onclick = () => {
  game = newGame();
  refresh();
  $("stage").focus({ preventScroll: true });
};
