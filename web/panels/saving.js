import { catalogue } from "../build-info.js";
import { download } from "../dom.js";
import { photoValues } from "../picture/photo.js";
import { ask } from "../state/actions.js";
import { view } from "../state/state.js";

/** The look of the maze on screen, as the settings of a picture. @returns {Record<string, string>} */
export const styleInView = () =>
  Object.fromEntries(
    Object.entries(view.value).flatMap(([name, text]) =>
      text && name in catalogue.settings.style ? [[name, text]] : [],
    ),
  );

/** Saves the bytes that Python encodes. @param {string} format @param {boolean} solved */
export async function saveAs(format, solved, style = styleInView()) {
  const file = await ask("exports.export", () => ({ format, solved, style, ...photoValues() }));
  if (file) download(file.bytes, file.name, file.type);
}
