// The address bar follows what is on screen, and what is on screen follows the address bar.
import { computed, effect, signal } from "@preact/signals";
import { stockScene } from "../build-info.js";
import { cancel, enqueue } from "../python/queue.js";
import { ask, keptPartOf, show } from "./actions.js";
import { moveTo, position, record, restored, steps } from "./history.js";
import { listMazes } from "./mazes.js";
import { showProblem, toast } from "./messages.js";
import { question } from "./questions.js";
import { viewNow } from "./replay.js";
import { link, scene, view } from "./state.js";
import { asksToEmbed, readJson, storesNothing, writeSetting } from "./storage.js";

/** A longer link stays out of the address bar; the history entry then names the stored work. */
const MAX_ADDRESS = 60_000;
const HEAD_LENGTH = 80;
/** Browsers refuse or silently drop changes to the history past about a hundred in ten seconds. */
const [BURST, PAUSE_MS] = [20, 150];

/**
 * @typedef {object} Bookmark
 * @property {string} id The maze.
 * @property {string} [key] Its step in this tab's history.
 * @property {string} [head] The beginning of its link, with the check. The stock maze has none.
 * @property {import("../types.js").View} [view]
 */

/** What is being opened, while the screen has no maze. */
export const opening = signal("");
export const isAddressLate = signal(false);

const hasView = () => Object.keys(view.value).length > 0;
const fitsAddress = () => (link.value?.length ?? 0) <= MAX_ADDRESS;
const withView = question("making.share", () => hasView() && fitsAddress() && { view: view.value });

/** Undefined until it is known. */
const fragment = computed(() => {
  if (!fitsAddress() || (scene.value === stockScene && !hasView())) return "";
  return hasView() && !withView.error ? withView.value?.link : link.value;
});

/** @param {string} part */
export const addressOf = (part) => `${location.href.split("#")[0]}${part && `#${part}`}`;

/** The address of all that is on screen. @param {import("../types.js").View} [changes] */
export async function currentAddress(changes = {}) {
  const settings = Object.entries({ ...viewNow(), ...changes }).filter(([, value]) => value);
  const reply = await ask("making.share", { view: Object.fromEntries(settings) });
  return reply ? addressOf(reply.link) : "";
}

let rationedUntil = 0;
let retry = 0;

/** @param {number} wait */
function writeAddressIn(wait) {
  isAddressLate.value = true;
  retry = setTimeout(writeAddress, wait);
}

function writeAddress() {
  clearTimeout(retry);
  isAddressLate.value = false;
  const [shown, step] = [scene.peek(), steps.peek()[position.peek()]];
  // Python may be busy with a large maze, and the address should not name another meanwhile.
  const part = fragment.peek() ?? (history.state?.key === step?.key ? undefined : shown?.link);
  // The history moves just before the scene does.
  if (!shown || part === undefined || step?.link !== shown.link || (step.id !== shown.id && shown !== stockScene))
    return;
  const wait = rationedUntil - BURST * PAUSE_MS - performance.now();
  if (wait > 0) return writeAddressIn(wait);
  rationedUntil = Math.max(rationedUntil, performance.now()) + PAUSE_MS;

  const head = shown === stockScene ? "" : shown.link.slice(0, HEAD_LENGTH);
  /** @type {Bookmark} */
  const bookmark = { id: shown.id, key: step.key, head, view: view.peek() };
  const isAnotherMaze = history.state?.id && history.state.id !== shown.id;
  if (head) writeSetting("shown", JSON.stringify({ ...bookmark, key: undefined }));
  try {
    history[isAnotherMaze ? "pushState" : "replaceState"](bookmark, "", addressOf(part));
  } catch {
    // Older Safari is stricter still.
    writeAddressIn(2000);
  }
}

/**
 * Shows a scene as the one that the present history entry names.
 * @param {import("../types.js").Scene} next
 * @param {import("../types.js").View} nextView
 */
function arrive(next, nextView) {
  try {
    history.replaceState({ id: next.id }, "");
  } catch {
    // Past Safari's limit the maze must still show. Its entry is written once that is allowed.
  }
  const { think, lesson, book, mode, ...rest } = nextView;
  // A frame has room only for the maze and its replay or game.
  show(next, storesNothing ? { ...rest, ...((mode === "play" || mode === "compare") && { mode }) } : nextView);
}

async function showStock(/** @type {Bookmark | null} */ bookmark) {
  arrive(stockScene, {});
  await restored;
  const index = steps.peek().findIndex(({ key }) => key === bookmark?.key);
  if (index >= 0) moveTo(index);
  else if (scene.peek() === stockScene) record(stockScene, { isSaved: true });
}

/** @param {import("../python/queue.js").Call} call @param {string} part @param {Bookmark | null} bookmark */
async function open(call, part, bookmark) {
  await restored;
  const index = steps.peek().findIndex(({ key }) => key === bookmark?.key);
  const mazes = index < 0 ? await listMazes() : [];
  const known =
    steps.peek()[index] ??
    mazes.find(({ link }) => link.slice(0, HEAD_LENGTH) === bookmark?.head) ??
    mazes.find(({ id }) => id === bookmark?.id);
  if (!part && !known) return showStock(null);
  const { view: ownView, ...reply } = await call("making.open_link", { link: part || known.link });
  if (reply.error) return showProblem(reply.error);

  // The address may be a step behind the history, if the tab was reloaded in haste.
  const isStep = index >= 0 && known.link === reply.link;
  const saved = known?.link === reply.link ? known : mazes.find((maze) => maze.link === reply.link);
  const next = { ...keptPartOf(saved ?? {}), ...reply };
  if (isStep) moveTo(index);
  else record(next, { isSaved: Boolean(saved) });
  showProblem("");
  arrive(next, ((isStep || !part) && bookmark?.view) || ownView);
}

let journeys = 0;

/** A link wins over saved work, which wins over the stock maze. @param {Bookmark | null} bookmark */
async function follow(bookmark) {
  const part = location.hash.slice(1);
  const journey = ++journeys;
  if (!part && (!bookmark?.id || bookmark.head === "")) return showStock(bookmark);
  show(null, {});
  opening.value = part ? "Opening the link…" : "Opening your last maze…";
  await enqueue((call) => open(call, part, bookmark));
  if (journey === journeys) opening.value = "";
}

/** Back, Forward or a link typed over the address: what was being made is no longer wanted. */
function navigate() {
  if (asksToEmbed() !== storesNothing) return location.reload();
  cancel();
  toast("");
  follow(history.state);
}

export function startFollowingAddress() {
  // Only release 1.0 writes this.
  const lastOfFirstRelease = readJson("last");
  if (lastOfFirstRelease) enqueue(async (call) => (await import("./migration.js")).migrate(call));
  addEventListener("popstate", navigate);
  follow(history.state ?? (location.hash ? null : (lastOfFirstRelease ?? readJson("shown"))));
  effect(() => {
    void [scene.value, view.value, fragment.value, steps.value, position.value];
    writeAddress();
  });
}
