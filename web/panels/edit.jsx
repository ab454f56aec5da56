// The editor: strokes go to Python as they are drawn, and come back as a new maze with its route.
import { computed, signal } from "@preact/signals";
import { catalogue } from "../build-info.js";
import { adjustMaze, chosenSolver, replaceMaze, wishedSolver } from "../state/actions.js";
import { useLayer } from "../state/layers.js";
import { speak } from "../state/messages.js";
import { scene } from "../state/state.js";
import { ARROWS } from "../view/cursor.js";
import { moveEnd } from "../view/pointer.js";
import { cursor, geometry } from "../view/stage.js";
import { formValues } from "./maker.jsx";
import { Button, Input, Segments } from "./parts/controls.jsx";

/** @typedef {import("../types.js").Point} Point */

/** @type {Record<string, {title: string, about: string, takesClicks?: boolean}>} */
const TOOLS = {
  wall: { title: "Wall", about: "Drag to build walls." },
  erase: { title: "Erase", about: "Drag through walls to remove them." },
  terrain: { title: "Terrain", about: "Paint what it costs to enter a place. A cost of 1 clears it." },
  pan: {
    title: "Pan",
    about: "Drag to move the view. Two fingers, or Shift, do that with any tool.",
    takesClicks: true,
  },
  cut: { title: "Cut out", about: "Paint over cells to take them out of the maze's outline." },
  restore: { title: "Put back", about: "Paint cells back into the maze's outline." },
  start: {
    title: "Set start",
    about: "Click where the start should be. You can also drag S and G.",
    takesClicks: true,
  },
  goals: { title: "Goals", about: "Click to add a goal, or on a goal to remove it.", takesClicks: true },
  stairs: { title: "Stairs", about: "Click a cell to add or remove its stairs.", takesClicks: true },
  bridge: {
    title: "Bridge",
    about: "Click a straight passage to dig a tunnel under it, or to fill one in.",
    takesClicks: true,
  },
};
/** How far apart a stroke's dabs are, and how near a side's middle a drag or a click has to come, in cells. */
const [DAB, DRAG_REACH, CLICK_REACH] = [0.15, 0.28, 0.6];

const wishedTool = signal("wall");
const brush = signal("0");
const cost = signal("5");

const offered = computed(() => Object.keys(TOOLS).filter((name) => !scene.value?.unsuitedTools.includes(name)));
const chosenTool = computed(() => (offered.value.includes(wishedTool.value) ? wishedTool.value : "wall"));
const worksOnSides = computed(() => scene.value?.grid.unit === "cell" && ["wall", "erase"].includes(chosenTool.value));

/** The sides that can have a wall: stairs lead neither across nor down the screen. @param {number} node */
const wallSides = (node) =>
  geometry.value.sides(node).filter((side) => geometry.value.heading(node, side).some(Boolean));

/** One undoable stroke. What gathers while Python is busy goes in the next call. */
class Stroke {
  /** @type {Set<string>} */
  #seen = new Set();
  /** @type {{node: number, side: number}[]} */
  #unsent = [];
  #undoGroup = {};

  /** @param {string} tool */
  constructor(tool) {
    this.tool = tool;
  }

  /** @param {number} node @param {number} [side] */
  add(node, side = 0) {
    if (node < 0 || this.#seen.has(`${node} ${side}`)) return;
    this.#seen.add(`${node} ${side}`);
    if (this.#unsent.push({ node, side }) > 1) return;
    const values = () => {
      const targets = this.#unsent.splice(0);
      const [nodes, directions] = [targets.map((each) => each.node), targets.map((each) => each.side)];
      return { tool: this.tool, nodes, directions, cost: cost.value, solver: chosenSolver() };
    };
    adjustMaze("making.edit", values, { sameMaze: true, stroke: this.#undoGroup });
  }

  /** @param {Point} point @param {number} reach How near a side's middle has to be. */
  touch([x, y], reach) {
    if (worksOnSides.value) {
      const node = geometry.value.locate([x, y]);
      const distances = (node < 0 ? [] : wallSides(node)).map((side) => {
        const [sideX, sideY] = geometry.value.sideMiddle(node, side);
        return { side, distance: Math.hypot(sideX - x, sideY - y) };
      });
      const [nearest] = distances.sort((a, b) => a.distance - b.distance);
      if (nearest?.distance < reach) this.add(node, nearest.side);
      return;
    }
    const radius = Number(brush.value);
    for (let dy = -radius; dy <= radius; dy += 0.5) {
      for (let dx = -radius; dx <= radius; dx += 0.5) {
        if (Math.hypot(dx, dy) <= radius) this.add(geometry.value.locate([x + dx, y + dy]));
      }
    }
  }
}

/** @param {Point} point @returns {import("../view/stage.js").Drag | undefined} */
function press(point) {
  const name = chosenTool.value;
  if (name === "pan") return;
  const stroke = new Stroke(name);
  if (TOOLS[name].takesClicks) {
    const node = geometry.value.locate(point);
    return { move() {}, end: (completed) => completed && (name === "start" ? moveEnd(0, node) : stroke.add(node)) };
  }
  let [last, hasMoved] = [point, false];
  return {
    // Nothing is drawn until the pointer moves or lifts, since a second finger may yet make it a pinch.
    move([x, y]) {
      const [fromX, fromY] = last;
      const dabs = Math.ceil(Math.hypot(x - fromX, y - fromY) / DAB);
      if (dabs < 2 && !hasMoved) return;
      for (let dab = 0; dab <= dabs; dab++) {
        const share = dab / (dabs || 1);
        stroke.touch([fromX + (x - fromX) * share, fromY + (y - fromY) * share], DRAG_REACH);
      }
      [last, hasMoved] = [[x, y], true];
    },
    end: (completed) => completed && !hasMoved && stroke.touch(point, CLICK_REACH),
  };
}

/** @param {KeyboardEvent} event */
function key({ key: pressed, shiftKey }) {
  const node = cursor.value;
  if (node < 0 || !scene.value) return false;
  const sides = scene.value.grid.unit === "cell" ? wallSides(node) : [];
  const toward = shiftKey && ARROWS[pressed];
  const side = toward ? geometry.value.facing(node, sides, toward)[0] : sides[Number(pressed) - 1];
  if (side !== undefined) {
    const isOpen = (scene.value.exits[node] >> side) & 1;
    new Stroke(isOpen ? "wall" : "erase").add(node, side);
    speak(isOpen ? "Building a wall." : "Removing a wall.");
  } else if (pressed !== "Enter" && pressed !== " ") return false;
  else if (worksOnSides.value) {
    const stroke = new Stroke(chosenTool.value);
    for (const each of sides) stroke.add(node, each);
  } else press(geometry.value.centre(node))?.end(true);
  return true;
}

/** @type {import("../state/layers.js").Layer} */
const layer = { tool: () => ({ press, key, ruled: true, fixedEnds: ["goals", "erase"].includes(chosenTool.value) }) };

/** @param {string} unit */
const startBlank = (unit) => replaceMaze("making.blank", { settings: formValues.value, unit, solver: wishedSolver() });

/** @param {import("@preact/signals").Signal<string>} setting */
const boundTo = (setting) => ({
  value: setting.value,
  onChange(/** @type {string} */ text) {
    setting.value = text;
  },
});

export default function Edit() {
  useLayer(layer, { isMode: true });
  const { about, takesClicks } = TOOLS[chosenTool.value];
  const titles = Object.fromEntries(offered.value.map((name) => [name, TOOLS[name].title]));
  return (
    <section id="editing">
      <h2>Edit</h2>
      <Segments label="Tool" class="tools" choices={titles} {...boundTo(wishedTool)} value={chosenTool.value} />
      <p class="note">{about}</p>
      {!takesClicks && !worksOnSides.value && (
        <div class="fields">
          <Input label="Brush size" type="range" min={0} max={5} isLive {...boundTo(brush)} />
          {chosenTool.value === "terrain" && (
            <Input label="Terrain cost" type="number" min={1} max={catalogue.limits.cost} isLive {...boundTo(cost)} />
          )}
        </div>
      )}
      <div class="row even">
        <Button onClick={() => startBlank("cell")}>Blank cells</Button>
        <Button onClick={() => startBlank("block")}>Blank blocks</Button>
      </div>
    </section>
  );
}
