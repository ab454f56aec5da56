// The form for a book's chapters.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { counted } from "../../dom.js";
import { ask } from "../../state/actions.js";
import { listMazes } from "../../state/mazes.js";
import { link } from "../../state/state.js";
import { Button, Check, FileButton, Fold, IconButton, Input, useEntry } from "../parts/controls.jsx";
import { Settings } from "../parts/settings.jsx";
import { catalogue, draft, itemsOf, outline, revise } from "./draft.js";

/** @typedef {{chapter: import("./draft.js").Texts, set: (name: string, text: string) => void}} ChapterProps */

const UP = "m5 12 5-5 5 5";
const DOWN = "m5 8 5 5 5-5";

/** A picture as the text of a setting. @param {File} picture @param {boolean} isOutline */
export async function ownPicture(picture, isOutline) {
  return (await ask((call) => call("book.own_picture", { picture, is_outline: isOutline })))?.text;
}

/** @param {{label: string, value?: string, help?: string, onChange: (text: string) => unknown}} props */
export function Paragraphs({ label, value = "", help, onChange }) {
  const { shown, enter, commit } = useEntry(value, onChange);
  return (
    <label class="wide" title={help}>
      {label}
      <textarea
        rows={3}
        dir="auto"
        value={shown}
        onInput={(event) => enter(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

/** @param {string[]} items @param {string} item */
const toggled = (items, item) => (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]);

/** A list whose values take turns. @param {ChapterProps & {name: string, takesOwn?: boolean}} props */
function Turns({ chapter, set, name, takesOwn }) {
  const { label, choices, default: usual } = catalogue.value.chapter[name];
  const chosen = itemsOf(chapter[name] || usual);
  const isNaming = useSignal(false);
  const offered = new Set([...Object.keys(choices).filter((each) => each !== "pupil" || chapter.pupils), ...chosen]);
  const titleOf = (/** @type {string} */ item) =>
    choices[item] ?? (item.startsWith("outline:") ? "My picture" : item.replace(/^text:/, ""));
  const add = (/** @type {string[]} */ items) => set(name, [...new Set([...chosen, ...items])].join());
  const addNames = (/** @type {string} */ text) => {
    isNaming.value = false;
    add(text.split(",").flatMap((word) => (word.trim() ? `text:${word.trim()}` : [])));
  };
  const addPicture = async (/** @type {File[]} */ [file]) => {
    const text = await ownPicture(file, true);
    if (text) add([text]);
  };
  return (
    <fieldset class="turns">
      <legend>{label}</legend>
      {[...offered].map((item) => (
        <Button key={item} aria-pressed={chosen.includes(item)} onClick={() => set(name, toggled(chosen, item).join())}>
          {titleOf(item)}
        </Button>
      ))}
      {takesOwn && (
        <>
          <Button icon="plus" aria-expanded={isNaming.value} onClick={() => (isNaming.value = !isNaming.value)}>
            Name
          </Button>
          <FileButton icon="plus" accept="image/*" onFiles={addPicture}>
            Picture
          </FileButton>
          {isNaming.value && <Input label="Names, parted by commas" value="" onChange={addNames} />}
        </>
      )}
    </fieldset>
  );
}

/** @param {ChapterProps} props */
function OwnMazes({ chapter, set }) {
  const saved = useSignal(/** @type {{name: string, link: string}[]} */ ([]));
  useEffect(() => {
    listMazes().then((mazes) => (saved.value = mazes.filter((maze) => maze.isKept)));
  }, []);
  const chosen = itemsOf(chapter.mazes);
  /** Later names win. */
  const names = new Map([
    ...chosen.map((text, index) => /** @type {const} */ ([text, `Maze ${index + 1}`])),
    ...[{ name: "The maze on screen", link: link.value }, ...saved.value].flatMap((maze) =>
      maze.link ? [/** @type {const} */ ([encodeURIComponent(maze.link), maze.name])] : [],
    ),
  ]);
  return (
    <>
      <p class="note">The chapter then holds just these, in the order that you tick them.</p>
      {[...names].map(([text, name]) => (
        <Check
          key={text}
          label={name}
          checked={chosen.includes(text)}
          onChange={() => set("mazes", toggled(chosen, text).join())}
        />
      ))}
    </>
  );
}

/** @param {ChapterProps} props */
function ChapterForm(props) {
  const { chapter, set } = props;
  const settings = catalogue.value.chapter;
  const short = (/** @type {string} */ name, /** @type {string} */ placeholder) => (
    <Input
      {...settings[name]}
      key={name}
      placeholder={placeholder}
      value={chapter[name] ?? ""}
      onChange={(text) => set(name, text)}
    />
  );
  const custom = {
    size: short("size", `${settings.size.default} across`),
    "last-size": short("last-size", "the same"),
  };
  const fields = (/** @type {string[]} */ ...only) => (
    <Settings settings={settings} values={chapter} only={only} custom={custom} onChange={set} />
  );
  const hintOf = (/** @type {string[]} */ ...names) =>
    names.flatMap((name) => (chapter[name] && chapter[name] !== settings[name].default ? settings[name].label : []));
  const turns = (/** @type {string} */ name) => (
    <Turns key={name} {...props} name={name} takesOwn={name === "mask" || name === "hidden"} />
  );
  const twists = ["weave", "floors", "wrap", "hidden"];
  const ownCount = itemsOf(chapter.mazes).length;
  return (
    <>
      {ownCount > 0 ? (
        fields("heading", "look", "corners")
      ) : (
        <>
          {fields("heading", "size", "last-size", ...(chapter.pupils ? [] : ["count"]))}
          {["shape", "mask", "difficulty"].map(turns)}
          <Fold title="Twists" hint={hintOf(...twists).join(", ")}>
            {twists.map(turns)}
          </Fold>
          <Fold title="Texture and look" hint={hintOf("algorithm", "look", "corners").join(", ")}>
            {turns("algorithm")}
            {fields("look", "corners", "rising")}
          </Fold>
        </>
      )}
      <Fold title="From My mazes" hint={ownCount ? counted(ownCount, "maze") : ""} isOpen={ownCount > 0}>
        <OwnMazes {...props} />
      </Fold>
    </>
  );
}

export function Chapters() {
  const chapters = draft.value?.chapters ?? [];
  const open = useSignal(chapters.length > 1 ? -1 : 0);
  /** @param {import("./draft.js").Texts[]} next @param {number} opened */
  const arrange = (next, opened) => {
    revise({ chapters: next });
    open.value = opened;
  };
  const move = (/** @type {number} */ from, /** @type {number} */ to) =>
    arrange(chapters.toSpliced(from, 1).toSpliced(to, 0, chapters[from]), to);
  const setter = (/** @type {number} */ index) => (/** @type {string} */ name, /** @type {string} */ text) => {
    const now = draft.peek()?.chapters ?? [];
    revise({ chapters: now.with(index, { ...now[index], [name]: text }) });
  };
  const lengthOf = (/** @type {number} */ index) => outline.latest?.lengths[index] ?? "";
  return (
    <>
      {chapters.map((chapter, index) => (
        <section key={index} class="chapter" aria-label={`Chapter ${index + 1}`}>
          <Button
            class="quiet"
            aria-expanded={open.value === index}
            onClick={() => (open.value = open.value === index ? -1 : index)}
          >
            <span dir="auto">{chapter.heading || `Chapter ${index + 1}`}</span>
            <span class="note">{lengthOf(index) && counted(lengthOf(index), "puzzle")}</span>
          </Button>
          {open.value === index && (
            <div class="stack">
              <ChapterForm chapter={chapter} set={setter(index)} />
              {chapters.length > 1 && (
                <div class="row">
                  <IconButton icon={UP} label="Move up" disabled={index === 0} onClick={() => move(index, index - 1)} />
                  <IconButton
                    icon={DOWN}
                    label="Move down"
                    disabled={index === chapters.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                  <Button class="quiet" onClick={() => arrange(chapters.toSpliced(index, 1), -1)}>
                    Remove chapter
                  </Button>
                </div>
              )}
            </div>
          )}
        </section>
      ))}
      <Button icon="plus" onClick={() => arrange([...chapters, { count: "6" }], chapters.length)}>
        Add a chapter
      </Button>
    </>
  );
}
