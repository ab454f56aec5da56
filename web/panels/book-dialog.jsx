// The Book dialog: presets first, then the few settings that everyone needs, and the rest folded away.
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { counted, download } from "../dom.js";
import { ask } from "../state/actions.js";
import { setView } from "../state/state.js";
import { Chapters, ownPicture, Paragraphs } from "./book/chapters.jsx";
import {
  catalogue,
  draft,
  draftOf,
  earlier,
  fault,
  followLink,
  isLinkRead,
  outline,
  retry,
  revise,
  setSettings,
  undo,
  whenPacked,
} from "./book/draft.js";
import { isLarge, Preview } from "./book/preview.jsx";
import { Button, FileButton, Fold, IconButton, Input, Select } from "./parts/controls.jsx";
import { Dialog } from "./parts/dialog.jsx";
import { Settings } from "./parts/settings.jsx";
import { printDocument } from "./printing.js";
import { copyLink } from "./sharing.jsx";

const FIRST_PRESET = "ages-7-10";
/** What is about the printer or the author, and so outlasts a change of preset. */
const LASTING = ["paper", "ink", "author", "copyright", "blank-backs", "start-picture", "finish-picture"];
const usualPaper = () => (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");

/** The form folds itself afresh for each. */
const presetsChosen = signal(0);

/** @param {string} name */
function choosePreset(name) {
  presetsChosen.value = presetsChosen.peek() + 1;
  const { settings, chapters } = draftOf(catalogue.value.presets[name].texts);
  const before = draft.peek()?.settings ?? { paper: usualPaper() };
  const hasOwnTitle = Object.values(catalogue.value.presets).every(({ texts }) => texts.title !== before.title);
  const isKept = (/** @type {string} */ setting) => LASTING.includes(setting) || (setting === "title" && hasOwnTitle);
  const lasting = Object.fromEntries(Object.entries(before).filter(([setting]) => isKept(setting)));
  revise({ settings: { ...settings, ...lasting }, chapters });
}

/** The file for the draft as it is when the request's turn comes. @param {string} format */
const fileOf = (format) => ask(async (call) => call("book.file", { book: await whenPacked(call), format }));

/** @param {string} format */
async function save(format) {
  const file = await fileOf(format);
  if (file) download(file.bytes, file.name, file.type);
}

async function print() {
  const file = await fileOf("html");
  if (file) printDocument(new TextDecoder().decode(file.bytes));
}

function Presets() {
  const withoutPupils = (/** @type {any} */ chapters) =>
    JSON.stringify(chapters?.with(0, { ...chapters[0], pupils: undefined }));
  const shown = withoutPupils(draft.value?.chapters);
  return (
    <fieldset class="presets" aria-label="Presets">
      {Object.entries(catalogue.value.presets).map(([name, { title, summary, texts }]) => (
        <div key={name}>
          <Button
            aria-describedby={`preset-${name}`}
            aria-pressed={withoutPupils(texts.chapters) === shown}
            onClick={() => choosePreset(name)}
          >
            {title}
          </Button>
          <small id={`preset-${name}`}>{summary}</small>
        </div>
      ))}
    </fieldset>
  );
}

/** @param {{value: string}} props */
function Paper({ value }) {
  const { label, choices } = catalogue.value.book.paper;
  const isCustom = !(value in choices);
  const choose = (/** @type {string} */ paper) => setSettings({ paper: paper || "7x10" });
  return (
    <>
      <Select
        label={label}
        value={isCustom ? "" : value}
        choices={{ ...choices, "": "Another size…" }}
        onChange={choose}
      />
      {isCustom && <Input label="Size: 7x10 in inches, or 170x240mm" class="wide" value={value} onChange={choose} />}
    </>
  );
}

/** @param {{name: string}} props */
function EndPicture({ name }) {
  const { label } = catalogue.value.book[name];
  const take = async (/** @type {File[]} */ [file]) => {
    const text = await ownPicture(file, false);
    if (text) setSettings({ [name]: text });
  };
  return draft.value?.settings[name] ? (
    <Button icon="close" aria-label={`Remove the ${label.toLowerCase()}`} onClick={() => setSettings({ [name]: "" })}>
      {label}
    </Button>
  ) : (
    <FileButton icon="open" accept="image/*" onFiles={take}>
      {label}
    </FileButton>
  );
}

/** @param {import("./book/draft.js").Draft} props */
function Form({ settings: values, chapters }) {
  const settings = catalogue.value.book;
  const set = (/** @type {string} */ name, /** @type {string} */ text) => setSettings({ [name]: text });
  const paragraphs = (/** @type {string} */ name) => (
    <Paragraphs {...settings[name]} value={values[name]} onChange={(text) => set(name, text)} />
  );
  const custom = {
    paper: <Paper value={values.paper ?? settings.paper.default} />,
    copyright: paragraphs("copyright"),
    introduction: paragraphs("introduction"),
  };
  const fields = (/** @type {string[]} */ ...only) => (
    <Settings settings={settings} values={values} only={only} custom={custom} onChange={set} />
  );
  const setPupils = (/** @type {string} */ pupils) =>
    revise({ chapters: chapters.with(0, { ...chapters[0], pupils }) });
  const isClassSet = chapters.length === 1 && (values["name-line"] === "1" || chapters[0].pupils);
  return (
    <div class="stack book-form">
      <Presets />
      {fields("title", "paper", "ink")}
      {isClassSet && (
        <Paragraphs label="Pupils’ names, one to a line" value={chapters[0].pupils} onChange={setPupils} />
      )}
      <div>
        <Fold
          key={presetsChosen.value}
          isOpen={chapters.length === 1 && !isClassSet}
          title="Chapters and mazes"
          hint={counted(chapters.length, "chapter")}
        >
          <Chapters />
        </Fold>
        <Fold title="Pages">
          {fields("per-page", "answers-per-page", "seed", "pictures")}
          <div class="row even">
            <EndPicture name="start-picture" />
            <EndPicture name="finish-picture" />
          </div>
          {fields("levels", "name-line", "blank-backs")}
        </Fold>
        <Fold title="Front of the book">
          {fields("title-page", "instructions", "chapter-pages", "subtitle", "author", "copyright", "introduction")}
        </Fold>
        <Fold title="Other files">
          <p class="note">Each puzzle and answer as a picture, for your own layout; or the book as one web page.</p>
          <div class="row even">
            <Button onClick={() => save("svg")}>ZIP of SVG</Button>
            <Button onClick={() => save("png")}>ZIP of PNG</Button>
            <Button onClick={() => save("html")}>HTML</Button>
          </div>
        </Fold>
      </div>
    </div>
  );
}

function Summary() {
  const book = outline.latest;
  const facts = book && `${counted(book.puzzles, "puzzle")} on ${counted(book.pages, "page")}.`;
  return (
    <p id="book-summary" class={fault() ? "fault grow" : "note grow"} aria-live="polite">
      {fault() ? (
        <span role="alert">{fault()}</span>
      ) : (
        book && [facts, ...book.notes, "Click a puzzle to replace it."].join(" ")
      )}{" "}
      {fault()?.startsWith("Stopped") && <Button onClick={retry}>Try again</Button>}
    </p>
  );
}

export default function BookDialog() {
  useEffect(followLink, []);
  useSignalEffect(() => {
    if (catalogue.value && isLinkRead() && !draft.peek()) choosePreset(FIRST_PRESET);
  });
  const cannotSave = !draft.value || Boolean(fault());
  return (
    <Dialog title="Puzzle book" class="book" onClose={() => setView({ book: undefined })}>
      <style>{catalogue.value?.fonts}</style>
      <div class="book-body">
        {catalogue.value && draft.value ? <Form {...draft.value} /> : <div />}
        <Preview />
      </div>
      <footer>
        <Summary />
        <div class="row">
          <IconButton
            class="quiet zoom"
            icon={isLarge.value ? "minus" : "plus"}
            label={isLarge.value ? "Smaller pages" : "Larger pages"}
            onClick={() => (isLarge.value = !isLarge.value)}
          />
          <IconButton icon="undo" label="Undo the last change" disabled={!earlier.value.length} onClick={undo} />
          <IconButton icon="link" label="Copy the book’s link" onClick={copyLink} />
          <Button disabled={cannotSave} onClick={print}>
            Print
          </Button>
          <Button class="primary" icon="save" disabled={cannotSave} onClick={() => save("pdf")}>
            Download PDF
          </Button>
        </div>
      </footer>
    </Dialog>
  );
}
