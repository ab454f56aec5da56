// CodeMirror, set up for Python in the page's colours.
import { autocompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { useLayoutEffect, useRef } from "preact/hooks";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: "var(--literal)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  ".cm-scroller": { fontFamily: 'ui-monospace, "SF Mono", Consolas, "DejaVu Sans Mono", monospace', lineHeight: "1.5" },
  ".cm-gutters, .cm-tooltip, .cm-panels": {
    color: "var(--soft)",
    backgroundColor: "var(--card)",
    borderColor: "var(--line)",
  },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#8888881a" },
  ".cm-cursor": { borderColor: "var(--ink)" },
  ".cm-selectionBackground": { background: "var(--reached) !important" },
});

/** The one change that turns a text into another, so that the cursor stays. @param {string} old @param {string} text */
function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

/**
 * @param {{text: string, fault?: {line?: number} | null, onEdit: (text: string, removed: number) => void,
 *   onRun: () => void}} props `onEdit` is for the user's edits alone. The line of a new fault is selected.
 */
export function Editor(props) {
  const { text, fault } = props;
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  const view = useRef(/** @type {EditorView | null} */ (null));
  const latest = useRef(props);
  latest.current = props;

  /** @param {import("@codemirror/view").ViewUpdate} update */
  function report({ docChanged, changes, state, transactions }) {
    if (!docChanged || transactions.some((each) => each.isUserEvent("follow"))) return;
    let removed = 0;
    changes.iterChangedRanges((from, to) => {
      removed += to - from;
    });
    latest.current.onEdit(state.doc.toString(), removed);
  }

  useLayoutEffect(() => {
    const run = () => {
      latest.current.onRun();
      return true;
    };
    view.current = new EditorView({
      doc: text,
      parent: parent.current ?? undefined,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run }]),
        basicSetup,
        // Enter then takes a suggestion only if one has been picked with the arrow keys.
        autocompletion({ selectOnOpen: false }),
        keymap.of([indentWithTab]),
        python(),
        indentUnit.of("    "),
        syntaxHighlighting(colours),
        theme,
        EditorView.contentAttributes.of({ "aria-label": "Your Python code", tabindex: "0" }),
        EditorView.updateListener.of(report),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const shown = String(view.current?.state.doc);
    if (shown !== text) view.current?.dispatch({ changes: difference(shown, text), userEvent: "follow" });
  }, [text]);

  useLayoutEffect(() => {
    if (!fault?.line || !view.current) return;
    const { doc } = view.current.state;
    const { from, to } = doc.line(Math.min(fault.line, doc.lines));
    view.current.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
  }, [fault]);

  return <div id="editor" ref={parent} />;
}
