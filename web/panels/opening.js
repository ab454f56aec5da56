// Opening files and pasted text. What is unclear is asked in a dialog; what is wrong is a problem.
import { ask, replaceMaze, wishedSolver } from "../state/actions.js";
import { showProblem, toast } from "../state/messages.js";
import { scene } from "../state/state.js";
import { closeDialog, openDialog } from "./parts/dialog.jsx";
import { loaded } from "./parts/lazy.jsx";

/** @typedef {Record<string, any>} Hints */

const REPORT_SECONDS = 30;

/** The file's content, or a reply that says why not. @param {import("../python/queue.js").Call} call @param {Blob} file */
async function contentOf(call, file) {
  const { bytes } = await call("opening.limits", {});
  if (file.size > bytes) return { error: `It is larger than ${Math.floor(bytes / 2 ** 20)} MB.` };
  const content = await file.arrayBuffer().catch(() => null);
  return content ? { data: new Uint8Array(content) } : { error: "It could not be read." };
}

/** @param {File} file @param {string} message @param {Record<string, () => unknown>} [actions] */
const refuse = (file, message, actions) => showProblem(`The file “${file.name}” cannot be opened. ${message}`, actions);

/**
 * @param {File} file
 * @param {Hints} [hints]
 * @param {{isCorrection?: boolean}} [options] A correction stays the same entry of My mazes.
 * @returns {Promise<boolean>} Whether it opened.
 */
export async function openFile(file, hints = {}, { isCorrection = false } = {}) {
  /** @type {(() => Promise<unknown>) | undefined} */
  let otherwise;
  /** @param {import("../python/queue.js").Call} call */
  const read = async (call) => {
    const { data, error } = await contentOf(call, file);
    if (!data) return { error };
    // A copy, since the file on disk may change or go while its maze is still kept.
    const kept = new File([data], file.name);
    const reply = await call("opening.open_file", { data, hints, solver: wishedSolver() });
    if (reply.isPicture) otherwise = async () => (await loaded(import("../picture/open.js")))?.openPicture(kept);
    if (reply.isScenarios) otherwise = () => runScenarios(kept);
    if (otherwise) return null;
    const { reading, ...opened } = reply;
    return {
      ...opened,
      ...(isCorrection && { id: scene.peek()?.id }),
      origin: { name: file.name, file: kept, hints, reading },
    };
  };
  const onError = (/** @type {string} */ message, /** @type {any} */ { question }) => {
    const askUser = () => openDialog("reading", { file, hints, message, question, isCorrection });
    if (question && (isCorrection || Object.keys({ ...question.choices, ...hints }).length)) askUser();
    else refuse(file, message, question && { "Correct the reading…": askUser });
  };
  const opened = await replaceMaze(read, {}, { onError });
  if (opened) closeDialog();
  return Boolean(opened ?? (await otherwise?.()));
}

/** @param {File} file */
async function runScenarios(file) {
  const { origin } = scene.peek() ?? {};
  /** @type {import("../state/questions.js").Request} */
  const run = async (call, { link }) => {
    const map = origin?.reading.format === "map" ? await contentOf(call, origin.file) : null;
    return call("opening.run_scenarios", { link, ...(await contentOf(call, file)), map_file: map?.data });
  };
  const reply = await ask(run, {}, { onError: (message) => refuse(file, message) });
  if (reply) toast(reply.report, REPORT_SECONDS);
  return reply;
}

/** A spreadsheet copies its cells as text and as a picture. A file manager copies files with their names.
 * @param {{files: File[], text?: string}} given */
export async function open({ files, text = "" }) {
  const isMazeText = text.trim().includes("\n") && !files.some(({ name }) => text.includes(name));
  if (isMazeText || files.length === 0) return void openFile(new File([text], "Pasted text"));
  // Scenarios run on their map, so it opens first.
  const isScenarios = (/** @type {File} */ { name }) => Number(/\.scen$/i.test(name));
  for (const file of files.toSorted((one, other) => isScenarios(one) - isScenarios(other)))
    if (!(await openFile(file))) return;
}
