// The card of a maze that was read from a picture. It lays the picture under the maze, and lets the ends be picked.
import { signal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button, Input } from "../panels/parts/controls.jsx";
import { openDialog } from "../panels/parts/dialog.jsx";
import { adjustMaze } from "../state/actions.js";
import { useLayer } from "../state/layers.js";
import { hasEnds, link, mode, scene } from "../state/state.js";
import { drawRing } from "../view/overlay.js";
import { geometry } from "../view/stage.js";
import { fileOf, useBitmap } from "./bitmaps.js";
import { correct } from "./open.js";

/** How much of the picture shows, in percent, if the user has set that for this maze. */
const fade = signal(/** @type {{id?: string, percent: number} | null} */ (null));
function shownPercent() {
  const { id, picture } = scene.value ?? {};
  if (fade.value && fade.value.id === id) return fade.value.percent;
  if (!picture || picture.reading.isFreehand) return 100;
  return picture.reading.isPhoto ? 75 : 40;
}

/** While the ends are being picked: on which maze, and the start once it is known. */
const picking = signal(/** @type {{link?: string, start?: number} | null} */ (null));
const picked = () => (picking.value?.link === link.value ? picking.value : hasEnds.value ? null : {});

/** @param {number} node */
function pick(node) {
  const start = picked()?.start;
  if (node < 0) return;
  picking.value = start === undefined ? { link: link.value, start: node } : null;
  if (start !== undefined) correct((hints) => hints, { nodes: [start, node] });
}

/** @type {import("../view/stage.js").Tool} */
const PICKER = {
  fixedEnds: true,
  press: (point) => ({ move() {}, end: (completed) => completed && pick(geometry.value.locate(point)) }),
};
/** @type {import("../state/layers.js").Layer} */
const PICKING = {
  tool: () => picked() && PICKER,
  status: () => picked() && { text: picked()?.start === undefined ? "Click the start." : "Now click the goal." },
  picture: () => picked() && { route: [], ends: [] },
  over: (easel) => picked()?.start !== undefined && drawRing(easel, Number(picked()?.start)),
};

function useUnderlay() {
  const { picture, backdrop, grid } = scene.value ?? {};
  const { width = 1, height = 1 } = grid ?? {};
  // Release 1.0 kept a pixel for each block, and not the file.
  const earlier = useMemo(() => (backdrop ? fileOf(backdrop, width, 3) : undefined), [backdrop]);
  const bitmap = useBitmap(picture ? (picture.straightened ?? picture.file) : earlier);
  const box = picture?.box ?? [0, 0, width, height];
  const underlay = () => {
    const isInTheWay = mode.value === "edit" && !picture?.reading.isFreehand;
    const opacity = isInTheWay ? 0 : shownPercent() / 100;
    return bitmap.value && opacity ? { underlay: { image: bitmap.value.image, box, opacity } } : null;
  };
  useLayer(useMemo(() => ({ picture: underlay }), [bitmap, picture]));
}

/** The file's rule is given only while the ends are the ones that it gave. @param {any} reading */
export function endsText(reading) {
  const rule = String(scene.value?.places) === String(reading.places) ? reading.ends : "chosen by you";
  return `${reading.formats[reading.format]}, ${scene.value?.grid.label}. Ends: ${rule}.`;
}

export default function PictureCard() {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const { id, picture } = scene.value ?? {};
  useUnderlay();
  useLayer(PICKING);
  useEffect(() => card.current?.scrollIntoView({ block: "nearest" }), [id]);
  return (
    <section id="reading" ref={card} aria-label="The opened picture">
      <h2 id="reading-name">{picture?.file.name ?? "Picture"}</h2>
      {picture && <p id="reading-ends">{endsText(picture.reading)}</p>}
      <Input
        label="Fade from the reading to the picture"
        type="range"
        min={0}
        max={100}
        isLive
        value={String(shownPercent())}
        onChange={(percent) => (fade.value = { id, percent: Number(percent) })}
      />
      {picture && (
        <div class="row even">
          <Button
            aria-pressed={Boolean(picked())}
            onClick={() => (picking.value = picked() ? null : { link: link.value })}
          >
            Pick the ends
          </Button>
          <Button disabled={!hasEnds.value} onClick={() => adjustMaze("opening.swap_ends")}>
            Swap the ends
          </Button>
        </div>
      )}
      {picture && <Button onClick={() => openDialog("picture")}>Correct the reading…</Button>}
    </section>
  );
}
