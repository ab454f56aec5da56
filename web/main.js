import { h, render } from "preact";
import { stockScene } from "./build-info.js";
import { prepareOffline } from "./offline.js";
import { App } from "./panels/app.jsx";
import { listenForFiles } from "./panels/incoming.js";
import { headStart } from "./python/client.js";
import { listenForShortcuts } from "./shortcuts.js";
import { startFollowingAddress } from "./state/address.js";
import { introduce } from "./state/replay.js";
import { prefersCalm, scene } from "./state/state.js";
import { storesNothing } from "./state/storage.js";

await headStart;
startFollowingAddress();
document.body.replaceChildren();
render(h(App, null), document.body);
listenForShortcuts();
if (scene.value === stockScene && !prefersCalm()) introduce();
if (!storesNothing) {
  listenForFiles();
  addEventListener("python-ready", prepareOffline, { once: true });
}
