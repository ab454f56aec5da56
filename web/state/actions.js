// What a panel does with Python, once: ask about the maze, replace it, or adjust it.
import { batch } from "@preact/signals";
import { enqueue, revive } from "../python/queue.js";
import { moveTo, position, record, restored, steps } from "./history.js";
import { showProblem } from "./messages.js";
import { send } from "./questions.js";
import { scene, view } from "./state.js";
import { newId } from "./storage.js";

/**
 * @typedef {import("../types.js").Scene} Scene
 * @typedef {import("../types.js").Step} Step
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

/** The solver that the user chose. The scene's is another while that one would miss the cheapest route. */
export const wishedSolver = () => scene.peek()?.wishes?.solver ?? scene.peek()?.solver ?? "bfs";

/**
 * Puts a scene on screen.
 * @param {Scene | null} next
 * @param {import("../types.js").View} [nextView] By default the present one, with no step.
 */
export function show(next, nextView) {
  const { step, replay, ...kept } = view.peek();
  batch(() => {
    scene.value = next;
    view.value = nextView ?? { ...kept, ...(replay && next?.isGenerated && { replay }) };
  });
  return next;
}

/**
 * Takes a reply as another maze. It may hold what is kept with a maze: see `Step`.
 * @param {any} reply
 * @returns {Scene | null}
 */
export function accept({ view: ownView, ...reply }) {
  const next = { id: newId(), ...reply };
  showProblem("");
  record(next);
  return show(next, ownView);
}

/**
 * Replaces the maze. The reply is a scene; no link is passed.
 * @param {Request} request @param {LateValues} [values] @param {Options} [options]
 * @returns {Promise<Scene | null>}
 */
export const replaceMaze = (request, values = {}, options = {}) =>
  perform(
    request,
    () => resolved(values),
    { key: "replace", ...options },
    (reply) => accept({ wishes: { ...scene.peek()?.wishes, solver: wishedSolver() }, ...reply }),
  );

/** A link with no view of its own, such as an example's, stays in the present mode. @param {string} link */
export const openLink = (link) =>
  replaceMaze(async (call) => {
    const reply = await call("making.open_link", { link });
    return { ...reply, wishes: {}, view: Object.keys(reply.view ?? {}).length ? reply.view : undefined };
  });

/**
 * Changes the maze, as one step of Undo. The reply is a scene; what is kept with the maze stays, unless it says otherwise.
 * @param {Request} request
 * @param {LateValues} [values]
 * @param {Options & {stroke?: {link?: string}, isEdit?: boolean}} [options] All the changes that share a `stroke`
 *   are undone as one. With `isEdit` false, a generated maze still counts as untouched.
 * @returns {Promise<Scene | null>}
 */
export const adjustMaze = (request, values = {}, { stroke, isEdit = true, ...options } = {}) =>
  perform(request, withLink(values), options, (reply) => {
    const before = /** @type {Scene} */ (scene.peek());
    const { id, origin, picture, backdrop, wishes } = before;
    const next = { id, origin, picture, backdrop, wishes, ...reply };
    showProblem("");
    if (next.link === before.link && next.origin === origin && next.picture === picture) return before;
    record(next, { isEdit, amends: stroke?.link === before.link });
    if (stroke) stroke.link = next.link;
    return show(next);
  });

/** The scene of a step. @param {import("../python/queue.js").Call} call @param {Step} step */
async function sceneAt(call, { key, ...step }) {
  const { view: _, ...reply } = await call("making.open_link", { link: step.link });
  return { ...step, ...reply };
}

/** @param {-1 | 1} direction Undo or redo. */
export function travel(direction) {
  let index = -1;
  const findStep = () => {
    // With nothing on screen, Undo brings back what was last there.
    index = position.peek() + (scene.peek() || direction > 0 ? direction : 0);
    return steps.peek()[index];
  };
  return perform(/** @type {Request} */ (sceneAt), findStep, {}, (next) => {
    showProblem("");
    moveTo(index, true);
    show(next);
  });
}
