// What a panel does with Python, once: ask about the maze, replace it, or adjust it.
import { batch } from "@preact/signals";
import { catalogue } from "../build-info.js";
import { enqueue, revive } from "../python/queue.js";
import { moveTo, position, record, restored, steps } from "./history.js";
import { showProblem, toast } from "./messages.js";
import { send } from "./questions.js";
import { scene, view } from "./state.js";
import { newId } from "./storage.js";

/**
 * @typedef {import("../types.js").Scene} Scene
 * @typedef {import("../types.js").Step} Step
 * @typedef {import("../types.js").View} View
 * @typedef {import("./questions.js").Request} Request
 * @typedef {import("./questions.js").Values} Values
 * @typedef {Values | (() => Values)} LateValues A function is called when the request's turn comes.
 *
 * @typedef {object} Options
 * @property {string} [key] It takes the place of a waiting request with the same key.
 * @property {boolean} [sameMaze] It is dropped if the maze is replaced first.
 * @property {(message: string, reply: any) => void} [onError] By default the error is shown.
 */

/**
 * Queues a request, and hands a reply that is no error to `take`.
 * @param {Request} request
 * @param {() => Values | null} valuesOf
 * @param {Options} options
 * @param {(reply: any) => any} take
 */
function perform(request, valuesOf, { key, sameMaze, onError = (message) => showProblem(message) }, take) {
  const id = scene.peek()?.id;
  revive();
  return enqueue(async (call) => {
    await restored;
    const values = (!sameMaze || scene.peek()?.id === id) && valuesOf();
    const reply = values && (await send(request, call, values));
    if (reply?.error) onError(reply.error, reply);
    return reply && !reply.error ? take(reply) : null;
  }, key);
}

/** The changes of the maze that are queued or under way. @type {Set<Promise<unknown>>} */
export const pendingChanges = new Set();

/** As `perform`, for a request that changes the maze. @type {typeof perform} */
function change(...details) {
  // News of one maze would be false of the next.
  toast("");
  const outcome = perform(...details).finally(() => pendingChanges.delete(outcome));
  pendingChanges.add(outcome);
  return outcome;
}

/** @param {LateValues} values */
const resolved = (values) => (typeof values === "function" ? values() : values);

/** @param {LateValues} values */
const withLink = (values) => () => scene.peek() && { link: scene.peek()?.link, ...resolved(values) };

/**
 * Asks about whichever maze is on screen when its turn comes. Null if there is no answer.
 * @param {Request} request @param {LateValues} [values] @param {Options} [options]
 */
export const ask = (request, values = {}, options = {}) =>
  perform(request, withLink(values), options, (reply) => reply);

/** The solver that was chosen. The scene's is another while that one does not suit the maze. */
export const chosenSolver = () => scene.peek()?.wishes?.solver ?? scene.peek()?.solver ?? "bfs";

/** The solver for a file that is opened. One that only an example chose might miss the shortest route. */
export const wishedSolver = () => (scene.peek()?.wishes?.areExamples ? "bfs" : chosenSolver());

/** A view with no step, and with no replay that the scene lacks. @param {Scene | null} next @param {View} before */
const fittedTo = (next, { step, replay, ...kept }) => ({ ...kept, ...(replay && next?.isGenerated && { replay }) });

/** Puts a scene on screen. @param {Scene | null} next @param {View} [nextView] */
export function show(next, nextView = fittedTo(next, view.peek())) {
  batch(() => {
    scene.value = next;
    view.value = nextView;
  });
  return next;
}

/** Says so when the chosen solver has just given way. @param {Scene} next */
function tellOfStandIn({ solver, wishes }) {
  const wished = wishes?.solver;
  if (!wished || wished === solver || wished !== scene.peek()?.solver) return;
  toast(`${catalogue.solvers[wished].title} does not suit this maze, so ${catalogue.solvers[solver].title} stands in.`);
}

/**
 * Takes a reply as another maze. It may hold what is kept with a maze: see `Step`.
 * @param {any} reply
 * @returns {Scene | null}
 */
export function accept({ view: ownView, ...reply }) {
  const next = { id: newId(), ...reply };
  // A lesson, and a game of guessing, were about the maze before.
  const { lesson, think, ...kept } = view.peek();
  showProblem("");
  tellOfStandIn(next);
  record(next);
  const carried = fittedTo(next, { ...kept, ...(think === "1" && { think }) });
  const leavesExample = scene.peek()?.wishes?.areExamples && (next.origin || next.picture);
  return show(next, ownView ?? (leavesExample ? {} : carried));
}

/**
 * Replaces the maze. The reply is a scene; no link is passed.
 * @param {Request} request @param {LateValues} [values] @param {Options} [options]
 * @returns {Promise<Scene | null>}
 */
export const replaceMaze = (request, values = {}, options = {}) =>
  change(
    request,
    () => resolved(values),
    { key: "replace", ...options },
    (reply) => accept({ wishes: { solver: wishedSolver() }, ...reply }),
  );

/** A link with no view of its own stays in the present mode. @param {string} link */
export const openLink = (link) =>
  replaceMaze(async (call) => {
    const reply = await call("making.open_link", { link });
    return { ...reply, wishes: {}, view: Object.keys(reply.view ?? {}).length ? reply.view : undefined };
  });

/** An example comes with its own view, in place of the present one. @param {string} link @param {string} title */
export const openExample = (link, title) =>
  replaceMaze(async (call) => ({
    ...(await call("making.open_link", { link })),
    title,
    isExample: true,
    wishes: { areExamples: true },
  }));

/** @param {import("./mazes.js").SavedMaze} maze */
export const openSaved = (maze) => replaceMaze((call) => sceneAt(call, maze));

/**
 * Changes the maze, as one step of Undo. The reply is a scene; what is kept with the maze stays, unless it says otherwise.
 * @param {Request} request
 * @param {LateValues} [values]
 * @param {Options & {stroke?: {link?: string}, isEdit?: boolean}} [options] All the changes that share a `stroke`
 *   are undone as one. With `isEdit` false, a generated maze still counts as untouched.
 * @returns {Promise<Scene | null>}
 */
export const adjustMaze = (request, values = {}, { stroke, isEdit = true, ...options } = {}) =>
  change(request, withLink(values), options, (reply) => {
    const before = /** @type {Scene} */ (scene.peek());
    const next = { ...keptPartOf(before), wishes: { ...before.wishes, solver: chosenSolver() }, ...reply };
    showProblem("");
    if (next.link === before.link && next.origin === before.origin && next.picture === before.picture) return before;
    tellOfStandIn(next);
    record(next, { isEdit, amends: stroke?.link === before.link });
    if (stroke) stroke.link = next.link;
    return show(next);
  });

/** @param {Partial<import("../types.js").Kept>} holder */
export const keptPartOf = ({ id = newId(), origin, picture, backdrop, wishes }) => ({
  id,
  origin,
  picture,
  backdrop,
  wishes,
});

/** The scene of a step or a saved maze. @param {import("../python/queue.js").Call} call @param {Omit<Step, "key">} step */
async function sceneAt(call, step) {
  const { view: _, ...reply } = await call("making.open_link", { link: step.link });
  return { ...keptPartOf(step), ...reply };
}

/** @param {-1 | 1} direction Undo or redo. */
export function travel(direction) {
  let index = -1;
  const findStep = () => {
    // With nothing on screen, Undo brings back what was last there.
    index = position.peek() + (scene.peek() || direction > 0 ? direction : 0);
    return steps.peek()[index];
  };
  return change(/** @type {Request} */ (sceneAt), findStep, {}, (next) => {
    showProblem("");
    moveTo(index, true);
    show(next);
  });
}
