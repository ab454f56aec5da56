// The editor: strokes go to Python as they are drawn, and come back as a new maze with its route.
import { catalogue } from "../build-info.js";
import { $, fieldsOf, fromMarkup } from "../dom.js";
import { speak } from "../messages.js";
import { adjustMaze, replaceMaze } from "../state/actions.js";
import { state } from "../state/state.js";
import { ARROWS } from "../view/cursor.js";
import { moveEnd } from "../view/pointer.js";
import { stage } from "../view/stage.js";
import { chosenGrid } from "./maker.js";
import { showResult } from "./solving.js";

/** @typedef {import("../types.js").Point} Point */

const TOOLS = {
  wall: ["Wall", "Drag to build walls."],
  erase: ["Erase", "Drag through walls to remove them."],
  terrain: ["Terrain", "Paint what it costs to enter a place. A cost of 1 clears it."],
  pan: ["Pan", "Drag to move the view. Two fingers, or Shift, do that with any tool."],
  cut: ["Cut out", "Paint over cells to take them out of the maze's outline."],
  restore: ["Put back", "Paint cells back into the maze's outline."],
  start: ["Set start", "Click where the start should be. You can also drag S and G."],
  goals: ["Goals", "Click to add a goal, or on a goal to remove it."],
};

export const panel = fromMarkup(`<form novalidate>
  <h2>Edit</h2>
  <div class="segments tools" role="radiogroup" aria-label="Tool">
    ${Object.entries(TOOLS)
      .map(([name, [title]]) => `<label><input type="radio" name="tool" value="${name}">${title}</label>`)
      .join("")}
  </div>
  <p class="note"></p>
  <div class="fields">
    <label>Brush size<input name="brush" type="range" min="0" max="5" value="0"></label>
    <label>Terrain cost<input name="cost" type="number" min="1" max="${catalogue.limits.cost}" value="5"></label>
  </div>
  <div class="row even">
    <button type="button" name="cells">Blank cells</button>
    <button type="button" name="blocks">Blank blocks</button>
  </div>
</form>`);
const fields = fieldsOf(panel);
const chosenTool = () => /** @type {keyof typeof TOOLS} */ (fields.tool.value);
const worksOnSides = () => state.scene?.grid.unit === "cell" && ["wall", "erase"].includes(chosenTool());

/** One undoable stroke. What gathers while Python is busy goes in the next call. */
class Stroke {
  /** Nodes times 8, plus the side. @type {Set<number>} */
  #seen = new Set();
  /** @type {number[]} */
  #unsent = [];
  #undoGroup = {};

  /** @param {string} tool */
  constructor(tool) {
    this.tool = tool;
  }

  /** @param {number} node @param {number} [side] */
  add(node, side = 0) {
    const target = 8 * node + side;
    if (node < 0 || this.#seen.has(target)) return;
    this.#seen.add(target);
    if (this.#unsent.push(target) > 1) return;
    const values = () => {
      const targets = this.#unsent.splice(0);
      const [nodes, directions] = [targets.map((each) => each >> 3), targets.map((each) => each & 7)];
      return { tool: this.tool, nodes, directions, cost: Number(fields.cost.value) };
    };
    queueMicrotask(() => adjustMaze("edit", values, { sameMaze: true, stroke: this.#undoGroup }));
  }

  /** @param {Point} point @param {number} reach How near a side's middle has to be. */
  touch([x, y], reach) {
    const { geometry } = stage;
    if (worksOnSides()) {
      const node = geometry.locate([x, y]);
      const distances = (node < 0 ? [] : geometry.sides(node)).map((side) => {
        const [sideX, sideY] = geometry.sideMiddle(node, side);
        return { side, distance: Math.hypot(sideX - x, sideY - y) };
      });
      const [nearest] = distances.sort((a, b) => a.distance - b.distance);
      if (nearest?.distance < reach) this.add(node, nearest.side);
      return;
    }
    const radius = Number(fields.brush.value);
    for (let dy = -radius; dy <= radius; dy += 0.5) {
      for (let dx = -radius; dx <= radius; dx += 0.5) {
        if (Math.hypot(dx, dy) <= radius) this.add(geometry.locate([x + dx, y + dy]));
      }
    }
  }
}

/** @param {Point} point @returns {import("../view/stage.js").Drag | undefined} */
function press(point) {
  const name = chosenTool();
  if (name === "pan") return;
  const stroke = new Stroke(name);
  if (name === "start" || name === "goals") {
    const node = stage.geometry.locate(point);
    return { move() {}, end: (completed) => completed && (name === "start" ? moveEnd(0, node) : stroke.add(node)) };
  }
  let [last, hasMoved] = [point, false];
  return {
    // Nothing is drawn until the pointer moves or lifts, since a second finger may yet make it a pinch.
    move([x, y]) {
      const [fromX, fromY] = last;
      const dabs = Math.ceil(Math.hypot(x - fromX, y - fromY) / 0.15);
      if (dabs < 2 && !hasMoved) return;
      for (let dab = 0; dab <= dabs; dab++) {
        stroke.touch([fromX + ((x - fromX) * dab) / (dabs || 1), fromY + ((y - fromY) * dab) / (dabs || 1)], 0.28);
      }
      [last, hasMoved] = [[x, y], true];
    },
    end: (completed) => completed && !hasMoved && stroke.touch(point, 0.6),
  };
}

/** @param {KeyboardEvent} event */
function key({ key: pressed, shiftKey }) {
  const { cursor, geometry } = stage;
  if (cursor < 0 || !state.scene) return false;
  const sides = state.scene.grid.unit === "cell" ? geometry.sides(cursor) : [];
  const side =
    shiftKey && ARROWS[pressed] ? geometry.facing(cursor, sides, ARROWS[pressed])[0] : sides[Number(pressed) - 1];
  if (side !== undefined) {
    const isOpen = (state.scene.exits[cursor] >> side) & 1;
    new Stroke(isOpen ? "wall" : "erase").add(cursor, side);
    speak(isOpen ? "Building a wall." : "Removing a wall.");
  } else if (pressed !== "Enter" && pressed !== " ") return false;
  else if (worksOnSides()) {
    const stroke = new Stroke(chosenTool());
    for (const each of sides) stroke.add(cursor, each);
  } else press(geometry.centre(cursor))?.end(true);
  return true;
}

/** @type {import("../view/stage.js").Tool} */
export const tool = { press, key, ruled: true };

export function refresh() {
  showResult();
  showTool();
}

function showTool() {
  const name = chosenTool();
  tool.fixedEnds = name === "goals";
  /** @type {HTMLElement} */ (panel.querySelector(".note")).textContent = TOOLS[name][1];
  /** @type {HTMLElement} */ (fields.cost.parentElement).hidden = name !== "terrain";
  /** @type {HTMLElement} */ (fields.brush.parentElement).hidden =
    worksOnSides() || ["pan", "start", "goals"].includes(name);
}

/** @param {object} grid */
const startBlank = (grid) => replaceMaze("blank", () => ({ ...grid, solver: $("solver").value }));

fields.tool.value = "wall";
panel.onchange = showTool;
panel.onsubmit = (event) => event.preventDefault();
fields.cells.onclick = () => startBlank(chosenGrid());
fields.blocks.onclick = () => startBlank({ ...chosenGrid(), shape: "blocks" });
