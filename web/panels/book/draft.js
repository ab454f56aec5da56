// The book being made: its settings as text, and all that Python derives from them.
import { batch, effect, signal } from "@preact/signals";
import { ask } from "../../state/actions.js";
import { question } from "../../state/questions.js";
import { setView, viewSetting } from "../../state/state.js";
import { readJson, writeSetting } from "../../state/storage.js";

/**
 * @typedef {Record<string, string>} Texts Settings by name. A missing one is at its default.
 * @typedef {{settings: Texts, chapters: Texts[]}} Draft
 */

const kept = readJson("book");
/** Null until there is one. */
export const draft = signal(/** @type {Draft | null} */ (kept?.settings && kept.chapters?.[0] ? kept : null));
/** The drafts before this one, for Undo. */
export const earlier = signal(/** @type {Draft[]} */ ([]));

const inLink = viewSetting("book");
/** The value of the link's `book` that the draft has come from, or gone to. */
const agreed = signal("");
export const isLinkRead = () => !inLink.value || inLink.value === agreed.value;
const ownOnly = { aboutMaze: false };

export const catalogue = question("book.catalogue", () => ({}), ownOnly);
const textsNow = () => ({ texts: { ...draft.value?.settings, chapters: draft.value?.chapters } });
const packed = question("book.pack", () => isLinkRead() && draft.value && textsNow(), ownOnly);
/** The draft as it is now, even if it was changed a moment ago. @param {import("../../python/queue.js").Call} call */
export const whenPacked = async (call) => (await call("book.pack", textsNow())).book;
export const outline = question("book.outline", () => packed.value && { book: packed.value.book }, ownOnly);

/** @param {any} texts As Python gives them. @returns {Draft} */
export const draftOf = ({ chapters, ...settings }) => ({ settings, chapters: chapters.length ? chapters : [{}] });

/** @param {Draft} next */
function show(next) {
  const before = draft.peek();
  if (JSON.stringify(before) === JSON.stringify(next)) return;
  if (before) earlier.value = [...earlier.peek(), before];
  draft.value = next;
}

const keep = () => writeSetting("book", JSON.stringify(draft.peek()));

/** @param {Partial<Draft>} changes */
export function revise(changes) {
  show({ settings: {}, chapters: [{}], ...draft.peek(), ...changes });
  keep();
}

/** @param {Texts} texts */
export const setSettings = (texts) => revise({ settings: { ...draft.peek()?.settings, ...texts } });

export function undo() {
  draft.value = earlier.peek().at(-1) ?? draft.peek();
  earlier.value = earlier.peek().slice(0, -1);
  keep();
}

export function retry() {
  for (const each of [catalogue, packed, outline]) if (each.error) each.retry();
}

export const fault = () => catalogue.error ?? packed.error ?? outline.error;

/** "a,b" as ["a", "b"]. @param {string} [text] */
export const itemsOf = (text) => (text ? text.split(",") : []);

/** Keeps the link and the draft alike until the function that it returns is called. */
export function followLink() {
  const stops = [
    effect(() => {
      const book = inLink.value;
      if (!book || book === agreed.peek()) return;
      ask((call) => call("book.unpack", { book })).then((reply) => {
        // A friend's book is only shown: it takes the place of the kept one when it is changed.
        if (reply) show(draftOf(reply.texts));
        agreed.value = book;
      });
    }),
    effect(() => {
      const book = packed.value?.book;
      if (!book) return;
      batch(() => {
        agreed.value = book;
        setView({ book });
      });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
