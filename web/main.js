import { h, render } from "preact";
import { prepareOffline } from "./offline.js";
import { App } from "./panels/app.jsx";
import { listenForFiles } from "./panels/incoming.js";
import { listenForShortcuts } from "./shortcuts.js";
import { startFollowingAddress } from "./state/address.js";
import { storesNothing } from "./state/storage.js";

startFollowingAddress();
document.body.replaceChildren();
render(h(App, null), document.body);
listenForShortcuts();
if (!storesNothing) {
  listenForFiles();
  addEventListener("python-ready", prepareOffline, { once: true });
}
