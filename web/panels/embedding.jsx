// The frame that puts this maze in a course page.
import { computed, signal } from "@preact/signals";
import { addressOf } from "../state/address.js";
import { showProblem, toast } from "../state/messages.js";
import { question } from "../state/questions.js";
import { mode, view } from "../state/state.js";
import { Button, Input, Segments } from "./parts/controls.jsx";
import { Dialog } from "./parts/dialog.jsx";
import { copyText } from "./sharing.jsx";

const [LEAST_WIDTH, LEAST_HEIGHT] = [400, 300];
const SHOWS = { replay: "The replay", play: "The game" };

const choices = signal(/** @type {Record<string, string>} */ ({ width: "640", height: "480" }));
const shows = computed(() => choices.value.shows ?? (mode.value === "play" ? "play" : "replay"));

const shared = question("making.share", () => {
  const { think, lesson, book, mode: _, ...look } = view.value;
  const shownMode = shows.value === "play" ? "play" : mode.value === "compare" && "compare";
  return { view: { ...look, ...(shownMode && { mode: shownMode }), embed: "1" } };
});

const markup = computed(() => {
  if (!shared.value) return "";
  const frame = Object.assign(document.createElement("iframe"), {
    src: addressOf(shared.value.link),
    width: String(Math.max(LEAST_WIDTH, Number(choices.value.width) || 0)),
    height: String(Math.max(LEAST_HEIGHT, Number(choices.value.height) || 0)),
    title: "A maze",
  });
  frame.setAttribute("loading", "lazy");
  frame.setAttribute("style", "border: 0; max-width: 100%");
  return frame.outerHTML;
});

async function copy() {
  if (await copyText(markup.value)) toast("Copied. Paste it into your page's HTML.");
  else showProblem("The browser refused to copy. Select the text and copy it yourself.");
}

/** @param {string} name */
const boundTo = (name) => ({
  value: choices.value[name],
  onChange(/** @type {string} */ text) {
    choices.value = { ...choices.value, [name]: text };
  },
});

export default function Embedding() {
  return (
    <Dialog title="Embed in a page" class="narrow">
      <div class="stack">
        <p class="note">The frame shows only this maze, as it looks now. It stores nothing in a visitor's browser.</p>
        <Segments label="What the frame shows" choices={SHOWS} {...boundTo("shows")} value={shows.value} />
        <div class="fields">
          <Input label="Frame width" type="number" min={LEAST_WIDTH} isLive {...boundTo("width")} />
          <Input label="Frame height" type="number" min={LEAST_HEIGHT} isLive {...boundTo("height")} />
        </div>
        <label>
          HTML
          <textarea readOnly rows={6} value={markup.value} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <Button class="primary" disabled={!markup.value} onClick={copy}>
          Copy the HTML
        </Button>
      </div>
    </Dialog>
  );
}
