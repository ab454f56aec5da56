// Any format, with a preview of the file and word of what it leaves out.
import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { catalogue } from "../build-info.js";
import { formatNumber } from "../dom.js";
import { photoValues } from "../picture/photo.js";
import { question } from "../state/questions.js";
import { hasEnds, showsRoute } from "../state/state.js";
import { Button, Check, Fold, Select } from "./parts/controls.jsx";
import { Dialog } from "./parts/dialog.jsx";
import { Settings } from "./parts/settings.jsx";
import { saveAs, styleInView } from "./saving.js";

/** A smaller picture is enlarged without blurring. */
const SMALL_PICTURE = 300;

// Only what the user has set here. The rest follows the maze on screen.
const wishedFormat = signal("png");
const wishedSolution = signal(/** @type {boolean | null} */ (null));
const ownStyle = signal(/** @type {Record<string, string>} */ ({}));

const offered = question("exports.offered");
const choice = computed(() => {
  if (!offered.value) return null;
  const format = wishedFormat.value in offered.value.formats ? wishedFormat.value : "png";
  const solved = hasEnds.value && (wishedSolution.value ?? showsRoute.value);
  return { format, solved, style: { ...styleInView(), ...ownStyle.value } };
});
const preview = question("exports.preview", () => choice.value && { ...choice.value, ...photoValues() });

/** @param {{picture: Uint8Array<ArrayBuffer>, pixels?: number[]}} props */
function Picture({ picture, pixels = [] }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([picture], { type: "image/png" })), [picture]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  const style = { imageRendering: pixels?.[0] < SMALL_PICTURE ? "pixelated" : "auto" };
  return <img id="export-picture" class="preview" alt="Preview of the export" src={address} style={style} />;
}

/** Until the answer comes, the last preview stays, faded. */
function Preview() {
  const shown = preview.error ? null : preview.latest;
  return (
    <div id="export-preview" aria-busy={!preview.value && !preview.error}>
      {shown?.picture ? (
        <Picture picture={shown.picture} pixels={shown.pixels} />
      ) : (
        <textarea
          id="export-text"
          class="preview"
          readOnly
          wrap="off"
          aria-label="Preview of the export"
          value={shown?.text ?? ""}
        />
      )}
    </div>
  );
}

function Facts() {
  const { pixels, bytes, dropped, remark } = preview.value ?? {};
  const weight = bytes < 1e6 ? `${formatNumber(bytes)} bytes` : `${formatNumber(bytes / 1e6)} MB`;
  const size = pixels ? `${pixels.join(" × ")} pixels` : bytes ? weight : "";
  return (
    <div aria-live="polite" class="stack">
      <p id="export-size" class={preview.error ? "fault" : "note"}>
        {preview.error ?? size}
      </p>
      {dropped && <p id="export-dropped">{dropped}</p>}
      {remark && <p class="note">{remark}</p>}
    </div>
  );
}

/** @param {{refusals: Record<string, string>}} props What each format holds, by its title. */
function Refusals({ refusals }) {
  const reasons = [...new Set(Object.values(refusals))];
  const titles = (/** @type {string} */ held) => Object.keys(refusals).filter((title) => refusals[title] === held);
  return reasons.length === 0 ? null : (
    <Fold title="Formats that are not offered">
      {reasons.map((held) => (
        <p class="note" key={held}>
          <b>{titles(held).join(", ")}:</b> only for {held}.
        </p>
      ))}
    </Fold>
  );
}

function Form() {
  if (!choice.value) return <p class="note">{offered.error ?? "Looking at the maze…"}</p>;
  const { format, solved, style } = choice.value;
  const { formats, pictures, routes, refusals } = offered.value;
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    const wanted = choice.peek();
    if (wanted) saveAs(wanted.format, wanted.solved, wanted.style);
  };
  return (
    <form noValidate onSubmit={save}>
      <Select label="Format" value={format} choices={formats} onChange={(name) => (wishedFormat.value = name)} />
      {!routes.includes(format) && (
        <Check
          label="With the solution"
          checked={solved}
          disabled={!hasEnds.value}
          onChange={(isOn) => (wishedSolution.value = isOn)}
        />
      )}
      {pictures.includes(format) && <StyleFields style={style} hasPixels={format !== "pdf"} />}
      <Facts />
      <Button type="submit" class="primary" disabled={Boolean(preview.error)}>
        Save file
      </Button>
      <Refusals refusals={refusals} />
      <p class="note">The mazes that you make are yours, to share or to sell.</p>
    </form>
  );
}

/** The size and the colours are in plain sight, and the look, which the page shows anyway, folds away.
 * @param {{style: Record<string, string>, hasPixels: boolean}} props */
function StyleFields({ style, hasPixels }) {
  const settings = Object.fromEntries(
    Object.entries(catalogue.settings.style).map(([name, setting]) => [
      name,
      { ...setting, group: setting.group === "Picture" ? "" : setting.group },
    ]),
  );
  const { scale, ...resolved } = preview.latest?.style ?? {};
  settings.scale = { ...settings.scale, label: "Pixels to a block", unset: scale };
  const set = (/** @type {string} */ name, /** @type {string} */ text) => {
    const { [name]: _, ...others } = ownStyle.value;
    ownStyle.value = text ? { ...others, [name]: text } : others;
  };
  const shown = Object.entries(resolved).filter(([name]) => settings[name]?.group === "");
  const values = { ...Object.fromEntries(shown), ...style };
  return <Settings settings={settings} values={values} hidden={hasPixels ? [] : ["scale"]} isLive onChange={set} />;
}

export default function ExportDialog() {
  return (
    <Dialog title="Export" onClose={() => (wishedSolution.value = null)}>
      <div class="split">
        <Form />
        <Preview />
      </div>
    </Dialog>
  );
}
