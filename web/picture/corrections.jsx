// The dialog in which a picture's reading is checked and corrected, and in which Clew asks what it cannot tell.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Button, Input, Segments, Select } from "../panels/parts/controls.jsx";
import { closeDialog, Dialog } from "../panels/parts/dialog.jsx";
import { travel } from "../state/actions.js";
import { position, steps } from "../state/history.js";
import { result } from "../state/layers.js";
import { question } from "../state/questions.js";
import { hasEnds, scene } from "../state/state.js";
import { useBitmap } from "./bitmaps.js";
import { endsText } from "./card.jsx";
import { attempt, correct } from "./open.js";
import { boxOf, Sheet } from "./sheet.jsx";

/** Each tool's name, and what to do with it. @type {Record<string, [string, string]>} */
const TOOLS = {
  crop: ["Crop", "Drag a box round the maze. A click takes the whole picture again."],
  colour: ["Wall colour", "Point at a wall."],
  wall: ["Paint wall", "Draw across a gap that should be wall."],
  floor: ["Erase", "Rub out a smudge, or open a way."],
  start: ["Start", "Point at the start."],
  goal: ["Goal", "Point at the goal."],
  move: ["Move", "Scroll the picture."],
};
const TOOL_TITLES = Object.fromEntries(Object.entries(TOOLS).map(([name, [title]]) => [name, title]));
/** A drag smaller than this many brushes is a click. */
const LEAST_CROP = 4;

const overlay = question("pictures.overlay", () => {
  const { reading } = scene.value?.picture ?? {};
  return reading && { placement: reading.placement, is_freehand: reading.isFreehand, has_ends: hasEnds.value };
});

/** @param {string} tool @param {import("./sheet.jsx").Point[]} points @param {number} radius */
function apply(tool, points, radius) {
  if (tool === "colour") return correct((hints) => hints, { pointer: [...points[0], radius] });
  if (tool === "crop") {
    const [top, left, bottom, right] = boxOf(points);
    const isClick = Math.min(bottom - top, right - left) < LEAST_CROP * radius;
    return correct((hints) => ({ ...hints, crop: isClick ? null : [top, left, bottom, right] }));
  }
  const isEnd = tool === "start" || tool === "goal";
  return correct(({ strokes = [], ...hints }) => ({
    ...hints,
    strokes: [
      ...strokes.filter((/** @type {string[]} */ [role]) => !isEnd || role !== tool),
      [tool, radius, isEnd ? points.slice(-1) : points],
    ],
  }));
}

/** A colour is shown as a swatch beside its name. @param {{label: string} & Record<string, any>} props */
function Choice({ label, ...rest }) {
  const colour = /#[0-9a-f]{6}/.exec(label)?.[0];
  return (
    <Button title={label} {...rest}>
      {colour && <span class="colour" style={{ background: colour }} />}
      {label.replace(/#[0-9a-f]{6}/, "This colour")}
    </Button>
  );
}

/** What Clew made of the picture, or what it asks. @param {{reading: any}} props */
function Verdict({ reading }) {
  if (attempt.value) {
    const { message, choices = {} } = attempt.value;
    return (
      <>
        <p id="question">{message}</p>
        <div class="row wrap">
          {Object.entries(choices).map(([label, hints]) => (
            <Choice key={label} label={label} onClick={() => correct(() => hints)} />
          ))}
        </div>
      </>
    );
  }
  return (
    <>
      <p id="verdict-on-picture">
        {endsText(reading)} <b>{hasEnds.value && result.value?.summary}</b>
      </p>
      <div class="row wrap">
        {reading.walls.map((/** @type {string} */ wall, /** @type {number} */ index) => (
          <Choice
            key={wall}
            label={`${wall} is wall`}
            aria-pressed={index === 0}
            onClick={() => correct((hints) => ({ ...hints, wall }))}
          />
        ))}
      </div>
      <Select
        label="Read as"
        value={reading.format}
        choices={reading.formats}
        onChange={(format) => correct((hints) => ({ ...hints, format }))}
      />
    </>
  );
}

export default function Corrections() {
  const { picture, id } = scene.value ?? {};
  const { file, hints } = attempt.value ?? picture ?? {};
  const tool = useSignal(attempt.value || hasEnds.value ? "crop" : "start");
  const [zoom, percent] = [useSignal("1"), useSignal("70")];
  const bitmap = useBitmap(file).value;
  useEffect(() => () => (attempt.value = null), []);
  useEffect(() => void (file || closeDialog()), [file]);
  if (!file) return null;

  /** @type {(points: import("./sheet.jsx").Point[], radius: number) => unknown} */
  const onDrag = (points, radius) => {
    const used = tool.value;
    if (used === "start" && !hasEnds.value) tool.value = "goal";
    return apply(used, points, radius);
  };
  const canUndo = attempt.value
    ? attempt.value.before || attempt.value.isOnScreen
    : steps.value[position.value - 1]?.id === id;
  const undo = () => {
    if (attempt.value) attempt.value = attempt.value.before;
    else travel(-1);
  };
  return (
    <Dialog title={`Reading ${file.name}`} class="corrections">
      <div class="split">
        <div class="stack">
          <Verdict reading={picture?.reading} />
          <Segments label="Tool" value={tool.value} choices={TOOL_TITLES} onChange={(name) => (tool.value = name)} />
          <p class="note">{TOOLS[tool.value][1]}</p>
          <div class="settings">
            <Input
              label="Zoom"
              type="range"
              min={1}
              max={6}
              step={0.5}
              isLive
              value={zoom.value}
              onChange={(to) => (zoom.value = to)}
            />
            <Input
              label="Show the reading"
              type="range"
              min={0}
              max={100}
              isLive
              value={percent.value}
              onChange={(to) => (percent.value = to)}
            />
          </div>
          <div class="row">
            <Button icon="undo" disabled={!canUndo} onClick={undo}>
              Undo correction
            </Button>
            <Button class="primary" disabled={Boolean(attempt.value)} onClick={closeDialog}>
              Done
            </Button>
          </div>
        </div>
        {bitmap && (
          <Sheet
            bitmap={bitmap}
            hints={hints}
            tool={tool.value}
            overlay={attempt.value ? null : overlay.value}
            opacity={Number(percent.value) / 100}
            zoom={Number(zoom.value)}
            onDrag={onDrag}
          />
        )}
      </div>
    </Dialog>
  );
}
