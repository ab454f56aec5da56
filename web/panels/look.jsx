// How the maze is drawn. The settings are in the view, and so in links and exports.
import { catalogue } from "../build-info.js";
import { scene, setView, view } from "../state/state.js";
import { Settings } from "./parts/settings.jsx";

const SETTINGS = Object.fromEntries(
  Object.entries(catalogue.settings.style).filter(([, { group }]) => group === "Look"),
);

/** @param {string} name @param {string} text */
const change = (name, text) => setView({ [name]: text === SETTINGS[name].default ? "" : text });

/** Tubes are always round. */
function unsuited() {
  const forThisMaze = scene.value?.unsuitedLooks ?? [];
  return view.value.look === "tubes" && !forThisMaze.includes("look") ? ["corners"] : forThisMaze;
}

export const Look = () => (
  <Settings
    settings={SETTINGS}
    values={/** @type {Record<string, string>} */ (view.value)}
    hidden={unsuited()}
    onChange={change}
  />
);
