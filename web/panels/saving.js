import { download } from "../dom.js";
import { ask } from "../state/actions.js";
import { scene } from "../state/state.js";

/** Saves the bytes that Python encodes. @param {string} format @param {boolean} solved */
export async function saveAs(format, solved) {
  const file = await ask("files.export", () => ({ format, solved, style: {}, backdrop: scene.value?.backdrop }));
  if (file) download(file.bytes, file.name, file.type);
}
