// Files and text that are picked, dropped or pasted. The code that reads them loads on first use.
import { TAKES_TYPING } from "../shortcuts.js";
import { openLink } from "../state/actions.js";
import { closeDialog, openDialog } from "./parts/dialog.jsx";
import { loaded } from "./parts/lazy.jsx";

/** @param {{files: File[], text?: string}} given */
export async function receive(given) {
  closeDialog();
  const link = /^\S*#(v=\S+)$/.exec(given.text?.trim() ?? "")?.[1];
  const [first] = given.files;
  if (link) openLink(link);
  else if (first && given.files.every(({ name }) => /\.py$/i.test(name)))
    (await loaded(import("./code-pane.jsx")))?.openProgram(given.files);
  else if (first && /^clew-mazes.*\.json$/.test(first.name)) openDialog("mazes", { backup: first });
  else (await loaded(import("./reading-card.jsx")))?.open(given);
}

/** @param {Event} event @param {DataTransfer | null} data */
function take(event, data) {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/plain") ?? "";
  const isField = event.composedPath().some((node) => node instanceof Element && node.matches(TAKES_TYPING));
  const isDroppedFile = files.length > 0 && event.type === "drop";
  if (event.defaultPrevented || (isField && !isDroppedFile) || !(files.length || text.trim())) return;
  event.preventDefault();
  receive({ files, text });
}

export function listenForFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}
