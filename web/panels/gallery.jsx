// What Clew can make, as thumbnails: a few beside the maze, and all of them in a dialog.
import { Fragment } from "preact";
import { gallery } from "../build-info.js";
import { openExample } from "../state/actions.js";
import { Button } from "./parts/controls.jsx";
import { closeAndShowMaze, Dialog, openDialog } from "./parts/dialog.jsx";

const BESIDE_THE_MAZE = 6;

/** @param {{examples: (typeof gallery)[string]}} props */
const Tiles = ({ examples }) =>
  examples.map(({ title, link, picture }) => (
    <Button key={link} class="tile" onClick={() => [closeAndShowMaze(), openExample(link, title)]}>
      <span class="thumbnail">
        <img src={picture} alt="" loading="lazy" fetchpriority="low" />
      </span>
      {title}
    </Button>
  ));

export const GalleryStrip = () => (
  <nav id="gallery" aria-label="Examples">
    <Tiles examples={gallery.Mazes.slice(0, BESIDE_THE_MAZE)} />
    <Button onClick={() => openDialog("gallery")}>Gallery…</Button>
  </nav>
);

export const GalleryDialog = () => (
  <Dialog title="Gallery">
    {Object.entries(gallery).map(([heading, examples]) => (
      <Fragment key={heading}>
        <h3>{heading}</h3>
        <div class="shelf small">
          <Tiles examples={examples} />
        </div>
      </Fragment>
    ))}
  </Dialog>
);
