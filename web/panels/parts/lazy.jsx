// Parts of the page that load on first use.
import { signal } from "@preact/signals";
import { showProblem } from "../../state/messages.js";

/** How many parts are on their way. */
export const loading = signal(0);

/** A module, or null if it could not be fetched. @template Module @param {Promise<Module>} request */
export async function loaded(request) {
  loading.value = loading.peek() + 1;
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof TypeError && /module|import/i.test(error.message))) throw error;
    showProblem("That part of Clew could not be loaded. Check the connection.", { Reload: () => location.reload() });
    return null;
  } finally {
    loading.value = loading.peek() - 1;
  }
}

/**
 * A component that fetches its code when it is first shown.
 * @param {() => Promise<{default: import("preact").ComponentType<any>}>} load
 */
export function lazy(load) {
  const component = signal(/** @type {import("preact").ComponentType<any> | undefined} */ (undefined));
  let isRequested = false;
  const fetchOnce = async () => {
    if (isRequested) return;
    isRequested = true;
    component.value = (await loaded(load()))?.default;
  };
  return (/** @type {any} */ props) => {
    fetchOnce();
    const Component = component.value;
    return Component ? <Component {...props} /> : null;
  };
}
