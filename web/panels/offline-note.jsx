import { offline, prepareOffline } from "../offline.js";
import { Button } from "./parts/controls.jsx";

const NOTES = {
  "": "",
  unsupported: "This browser cannot store Clew for use offline here.",
  storing: "Storing Clew on this device…",
  ready: "✓ Ready for use offline",
  failed: "Clew could not be stored for use offline. ",
};

export const OfflineNote = () => (
  <p id="offline" class="note" aria-live="polite">
    {NOTES[offline.value]}
    {offline.value === "failed" && <Button onClick={prepareOffline}>Retry</Button>}
  </p>
);
