// Tells about the cell that is pointed at.
import { computed, effect, signal } from "@preact/signals";
import { heat, panes } from "../state/layers.js";
import { question } from "../state/questions.js";
import { isPlaying, step, timelines } from "../state/replay.js";
import { hasEnds, link, mode, scene } from "../state/state.js";
import { camera, geometry } from "./stage.js";

/** Pointing at a larger maze would start seconds of work, so there it waits for a replay or heat map. */
const MAX_UNASKED_NODES = 1_100_000;

const target = signal(/** @type {{node: number, pane: number, isAloud: boolean} | null} */ (null));

export function hideTip() {
  target.value = null;
}

/** @param {number} node @param {number} pane @param {boolean} [isAloud] */
export function inspect(node, pane, isAloud = false) {
  const isStudying = step.value !== null || heat.value;
  const isWanted = isAloud || isStudying || (scene.value?.inside.length ?? 0) <= MAX_UNASKED_NODES;
  if (node < 0 || !isWanted || !hasEnds.value || mode.value === "play") return hideTip();
  if (target.value?.node !== node || target.value.pane !== pane) target.value = { node, pane, isAloud };
}

effect(() => {
  void [link.value, mode.value];
  hideTip();
});

const stillStep = computed(() => (isPlaying.value ? -1 : (step.value ?? -1)));

const facts = question("studying.inspect", () => {
  if (!target.value) return null;
  const { solver = "", tuning } = panes.value[target.value.pane] ?? {};
  return { solver, tuning, node: target.value.node, step: stillStep.value };
});

/** Only the page still has the trace of a student's run. @param {number} node @param {number} pane */
function ownVisit(node, pane) {
  const timeline = panes.value[pane]?.solver === "yours" && timelines.value?.[pane];
  if (!timeline || timeline.first[node + 1] === timeline.first[node]) return [];
  const visit = timeline.steps[timeline.first[node + 1] - 1];
  return visit <= stillStep.value ? [`Last touched at step ${visit}`] : [];
}

/** Beside the cell, on whichever side has more room. @param {number} node @param {HTMLElement} canvas */
function placeBeside(node, canvas) {
  const [x, y] = camera.toScreen(geometry.value.centre(node)).map((pixels) => pixels / camera.density);
  const [left, top] = [canvas.offsetLeft + x, canvas.offsetTop + y];
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (canvas.offsetParent);
  const gap = 10 + camera.scale / camera.density / 2;
  return {
    ...(left < offsetWidth / 2 ? { left: `${left + gap}px` } : { right: `${offsetWidth - left + gap}px` }),
    ...(top < offsetHeight / 2 ? { top: `${top + gap}px` } : { bottom: `${offsetHeight - top + gap}px` }),
  };
}

export function Tip() {
  const { node = -1, pane = 0, isAloud = false } = target.value ?? {};
  const canvas = /** @type {HTMLElement | undefined} */ (document.querySelectorAll("#stage canvas")[pane]);
  const lines = facts.value && [...facts.value.lines, ...ownVisit(node, pane)];
  return (
    <>
      {lines && canvas && (
        <div id="tip" style={placeBeside(node, canvas)}>
          {lines.join("\n")}
        </div>
      )}
      <p class="unseen" aria-live="polite">
        {isAloud && lines?.join(". ")}
      </p>
    </>
  );
}
