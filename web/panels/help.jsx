import { Fragment } from "preact";
import { Dialog } from "./parts/dialog.jsx";

/** @param {{title: string, rows: Record<string, string>}} props What keys do, by the keys, which spaces part. */
const Keys = ({ title, rows }) => (
  <>
    <h3>{title}</h3>
    <dl class="reference">
      {Object.entries(rows).map(([keys, does]) => (
        <Fragment key={keys}>
          <dt>{keys.split(" ").map((key) => [<kbd key={key}>{key}</kbd>, " "])}</dt>
          <dd>{does}</dd>
        </Fragment>
      ))}
    </dl>
  </>
);

const ANYWHERE = {
  N: "Another maze like this one",
  Space: "Play or pause",
  ", .": "Step back or forward",
  "Home End": "First or last step",
  "+ − 0": "Zoom in, zoom out, fit",
  M: "Put the focus on the maze",
  "Ctrl+Z": "Undo; with Shift, redo",
  "?": "This help",
};
const EDITING = {
  "Shift+arrow": "Build or remove the wall on that side",
  "1 … 8": "The same, counting sides clockwise",
  Enter: "Use the tool at the cursor",
};
const PLAYING = {
  "← ↑ → ↓": "Walk; W A S D too",
  "Q E Z C": "Walk on a slant",
  "R F": "Go upstairs or downstairs",
  "1 … 8": "Take one of the listed ways",
  "H Backspace": "Hint, or step back",
};

export default function Help() {
  return (
    <Dialog title="Help and shortcuts">
      <p>
        Generate a maze, or drop, paste or open one of your own: text, a contest file, a game map or a picture. Drag the
        maze to pan, scroll or pinch to zoom, and drag S or G to move an end. Point at a cell to learn about it.
      </p>
      <div class="split halves">
        <div>
          <Keys title="Anywhere" rows={ANYWHERE} />
          <Keys title="In the code pane" rows={{ "Ctrl+Enter": "Run", "Esc Tab": "Leave the editor" }} />
        </div>
        <div>
          <Keys title="On the maze" rows={{ "← ↑ → ↓": "Move the cursor", "S G": "Put the start or goal there" }} />
          <Keys title="Editing" rows={EDITING} />
          <Keys title="Playing" rows={PLAYING} />
        </div>
      </div>
      <h3>About</h3>
      <p class="note">
        Everything happens on this device. The mazes that you make are yours, to share or to sell.{" "}
        <a href="licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </Dialog>
  );
}
