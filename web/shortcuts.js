// Keys that work wherever the focus is, unless a field or the maze has taken them.
import { anotherMaze } from "./panels/maker.jsx";
import { dialogsShown, openDialog } from "./panels/parts/dialog.jsx";
import { travel } from "./state/actions.js";
import { jump, stepBy, togglePlay } from "./state/replay.js";
import { isEmbedded, mode } from "./state/state.js";
import { focusMaze, takeKey } from "./view/cursor.js";
import { fit, zoom } from "./view/pointer.js";

/** @typedef {Record<string, () => unknown>} Keys */

/** @type {Keys} */
const ON_THE_VIEW = { m: focusMaze, "+": () => zoom(1.6), "=": () => zoom(1.6), "-": () => zoom(1 / 1.6), 0: fit };

/** @type {Keys} */
const IN_THE_WHOLE_PAGE = { n: anotherMaze, "?": () => openDialog("help") };

/** @type {Keys} */
const IN_REPLAY = {
  " ": togglePlay,
  ",": () => stepBy(-1),
  ".": () => stepBy(1),
  home: () => jump(() => 0),
  end: () => jump((_, last) => last),
};

export const TAKES_TYPING =
  "input:not([type=radio], [type=checkbox], [type=range], [type=file]), textarea, [contenteditable], #editor, dialog";

/** A control that was clicked keeps the focus, but only one that was tabbed to keeps its keys. */
let isTabbing = false;

/** @param {HTMLElement} target @param {string} key */
function isControlsOwn(target, key) {
  if (target.matches("select") && (isTabbing || mode.value !== "play")) return true;
  if (!isTabbing) return false;
  if (key === " ") return target.matches("button, input, summary");
  return /^(arrow.*|home|end)$/.test(key) && target.matches("input, [role=tab]");
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key?.toLowerCase();
  isTabbing ||= key === "tab";
  if (event.defaultPrevented || event.altKey || dialogsShown.value || target.closest?.(TAKES_TYPING)) return;
  if (event.ctrlKey || event.metaKey) {
    if ((key !== "z" && key !== "y") || isEmbedded.value) return;
    event.preventDefault();
    return travel(key === "y" || event.shiftKey ? 1 : -1);
  }
  if (isControlsOwn(target, key)) return;
  if (mode.value === "play" && target.id !== "stage") takeKey(event);
  if (event.defaultPrevented) return focusMaze();
  const hasReplay = document.getElementById("transport");
  const action = ON_THE_VIEW[key] ?? (hasReplay && IN_REPLAY[key]) ?? null;
  const chosen = action || (!isEmbedded.value && IN_THE_WHOLE_PAGE[key]);
  if (!chosen) return;
  event.preventDefault();
  // Firefox would still press the focused button when Space comes up.
  if (key === " ") focusMaze();
  chosen();
}

export function listenForShortcuts() {
  addEventListener("keydown", takeShortcut);
  addEventListener("pointerdown", () => {
    isTabbing = false;
  });
}
