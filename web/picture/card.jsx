// The card of a maze that was read from a picture. It lays the picture under the maze, and lets the ends be picked.
import { signal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button, Input } from "../panels/parts/controls.jsx";
import { openDialog } from "../panels/parts/dialog.jsx";
import { PickingEnds } from "../panels/parts/picking-ends.jsx";
import { useLayer } from "../state/layers.js";
import { mode, scene } from "../state/state.js";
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

/** @type {import("../panels/parts/picking-ends.jsx").Placer} */
const placeEnds = (start, goal) => correct((hints) => hints, { nodes: [start, goal] });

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
      {picture && <PickingEnds place={placeEnds} />}
      {picture && <Button onClick={() => openDialog("picture")}>Correct the reading…</Button>}
    </section>
  );
}
