// Picking the ends of an opened maze with two clicks, and swapping them.
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { adjustMaze } from "../../state/actions.js";
import { useLayer } from "../../state/layers.js";
import { hasEnds, link } from "../../state/state.js";
import { drawRing } from "../../view/overlay.js";
import { geometry } from "../../view/stage.js";
import { Button } from "./controls.jsx";

/** @typedef {(start: number, goal: number) => unknown} Placer */

/** While the ends are being picked: on which maze, and the start once it is known. */
const picking = signal(/** @type {{link?: string, start?: number} | null} */ (null));
const picked = () => (picking.value?.link === link.value ? picking.value : hasEnds.value ? null : {});

/** @param {Placer} place @returns {import("../../state/layers.js").Layer} */
function layerFor(place) {
  const pick = (/** @type {number} */ node) => {
    const start = picked()?.start;
    if (node < 0) return;
    picking.value = start === undefined ? { link: link.value, start: node } : null;
    if (start !== undefined) place(start, node);
  };
  /** @type {import("../../view/stage.js").Tool} */
  const tool = {
    fixedEnds: true,
    press: (point) => ({ move() {}, end: (completed) => completed && pick(geometry.value.locate(point)) }),
  };
  return {
    tool: () => picked() && tool,
    status: () => picked() && { text: picked()?.start === undefined ? "Click the start." : "Now click the goal." },
    picture: () => picked() && { routeCount: 0, ends: [] },
    over: (easel) => picked()?.start !== undefined && drawRing(easel, Number(picked()?.start)),
  };
}

function togglePicking() {
  picking.value = picked() ? null : { link: link.value };
}

/** @param {{place: Placer}} props */
export function PickingEnds({ place }) {
  useLayer(useMemo(() => layerFor(place), [place]));
  return (
    <div class="row even">
      <Button class="toggle" aria-pressed={Boolean(picked())} onClick={togglePicking}>
        Pick the ends
      </Button>
      <Button disabled={!hasEnds.value} onClick={() => adjustMaze("opening.swap_ends")}>
        Swap the ends
      </Button>
    </div>
  );
}
