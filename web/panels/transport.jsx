// The replay's buttons, timeline and counters.
import { computed } from "@preact/signals";
import { catalogue } from "../build-info.js";
import { capitalised, formatNumber } from "../dom.js";
import { panes, showsCarving } from "../state/layers.js";
import { isPlaying, jump, lastStep, rest, scrub, speed, step, stepBy, timelines, togglePlay } from "../state/replay.js";
import { mode, scene, view } from "../state/state.js";
import { ExplainButton } from "./beside-replay.jsx";
import { Button, IconButton } from "./parts/controls.jsx";
import { loaded } from "./parts/lazy.jsx";

const SPEEDS = [
  ["crawl", "Stepwise"],
  ["0.25", "¼×"],
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
  ["16", "16×"],
];
/** The timeline's length until the trace is here. */
const UNKNOWN_LENGTH = 1000;

const saveGif = async () => (await loaded(import("../view/gif.js")))?.saveGif();

function Timeline() {
  const last = step.value === null ? UNKNOWN_LENGTH : lastStep.value;
  const seek = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    scrub(currentTarget.valueAsNumber / Number(currentTarget.max));
  return (
    <input
      type="range"
      id="scrub"
      aria-label="Timeline"
      min="0"
      max={last}
      value={step.value ?? last}
      disabled={!panes.value.length}
      onInput={seek}
      onChange={(event) => seek(event).then(() => isPlaying.value || rest())}
    />
  );
}

const marksInUse = computed(() =>
  Object.entries(catalogue.marks).filter(([, mark]) =>
    timelines.value?.some(({ counts }) => counts[mark - 1].some(Boolean)),
  ),
);

function Legend() {
  const now = step.value;
  if (now === null) {
    const invitation = `Press play to watch the ${showsCarving.value ? "carving" : "search"}.`;
    return (
      <>
        <span id="step" class="invitation">
          {panes.value.length ? invitation : "There is nothing to replay yet."}
        </span>
        {scene.value?.terrain && <span class="key terrain">Deeper tints cost more; point at a cell for its cost</span>}
      </>
    );
  }
  const [timeline, another] = timelines.value ?? [];
  const countOf = (/** @type {number} */ mark) => timeline.counts[mark - 1][Math.min(now, timeline.length)];
  return (
    <>
      <span id="step">{`Step ${formatNumber(now)} of ${formatNumber(lastStep.value)}`}</span>
      {marksInUse.value.map(([name, mark]) => (
        <span key={name} class={`key ${name}`}>
          {capitalised(name)} <b id={`count-${name}`}>{another ? "" : formatNumber(countOf(mark))}</b>
        </span>
      ))}
      <span class="key current">Current</span>
      <span class="key route">Route</span>
    </>
  );
}

export function Transport() {
  const disabled = !panes.value.length;
  const chooseSpeed = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) => {
    speed.value = currentTarget.value;
  };
  return (
    <div id="transport">
      <IconButton
        id="play"
        class="primary round"
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        keys="Space"
        disabled={disabled}
        onClick={togglePlay}
      />
      <IconButton icon="back" label="Step back" keys="," disabled={disabled} onClick={() => stepBy(-1)} />
      <IconButton icon="forward" label="Step forward" keys="." disabled={disabled} onClick={() => stepBy(1)} />
      <IconButton
        icon="end"
        label="Skip to the end"
        keys="End"
        disabled={disabled}
        onClick={() => jump((_, last) => last)}
      />
      <Timeline />
      <select id="speed" aria-label="Speed" value={speed.value} onChange={chooseSpeed}>
        {SPEEDS.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
      <Button
        id="gif"
        aria-label="Save GIF"
        title="Save this replay as a GIF"
        icon="save"
        disabled={disabled}
        onClick={saveGif}
      >
        GIF
      </Button>
      {(mode.value !== "code" || view.value.think) && <ExplainButton />}
      <div id="legend" aria-live={isPlaying.value ? "off" : "polite"} aria-atomic="true">
        <Legend />
      </div>
    </div>
  );
}
