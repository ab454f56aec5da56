// The whole page, and where each panel goes in it.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { travel } from "../state/actions.js";
import { position, steps } from "../state/history.js";
import { isEmbedded, mode, scene, setView, view, viewSetting } from "../state/state.js";
import { focusMaze } from "../view/cursor.js";
import { Board, isWide } from "./board.jsx";
import { GalleryDialog, GalleryStrip } from "./gallery.jsx";
import { receive } from "./incoming.js";
import { Maker } from "./maker.jsx";
import { OfflineNote } from "./offline-note.jsx";
import { Button, FileButton, IconButton } from "./parts/controls.jsx";
import { dialogsShown, openDialog, wantedDialog } from "./parts/dialog.jsx";
import { lazy, loaded } from "./parts/lazy.jsx";
import { Notices } from "./parts/notices.jsx";
import { copyLink, downloadBitmap, LinkDialog } from "./sharing.jsx";
import { Solving } from "./solving.jsx";

/** @type {Record<string, {title: string, Panel?: import("preact").ComponentType}>} */
const MODES = {
  solve: { title: "Solve" },
  compare: { title: "Compare", Panel: lazy(() => import("./compare.jsx")) },
  code: { title: "Code", Panel: lazy(() => import("./code-pane.jsx")) },
  edit: { title: "Edit", Panel: lazy(() => import("./edit.jsx")) },
  play: { title: "Play", Panel: lazy(() => import("./play.jsx")) },
};

/** @type {Record<string, import("preact").ComponentType<any>>} */
const DIALOGS = {
  book: lazy(() => import("./book-dialog.jsx")),
  embed: lazy(() => import("./embedding.jsx")),
  export: lazy(() => import("./export-dialog.jsx")),
  help: lazy(() => import("./help.jsx")),
  gallery: GalleryDialog,
  link: LinkDialog,
  mazes: lazy(() => import("./my-mazes.jsx")),
  picture: lazy(() => import("../picture/corrections.jsx")),
  reading: lazy(async () => ({ default: (await import("./reading-card.jsx")).QuestionDialog })),
};

const ReadingCard = lazy(() => import("./reading-card.jsx"));
const PictureCard = lazy(() => import("../picture/card.jsx"));

const narrowness = matchMedia("(max-width: 1100px)");
const isNarrow = signal(narrowness.matches);
narrowness.addEventListener("change", ({ matches }) => {
  isNarrow.value = matches;
});

/** A lecture needs the room. */
const showsGallery = computed(() => mode.value === "solve" && !view.value.think && !view.value.lesson && !isWide.value);

const printSheet = async () => (await loaded(import("./printing.js")))?.printSheet();

/** @param {string} name */
const enter = (name) => name !== mode.value && setView({ mode: name === "solve" ? undefined : name, step: undefined });

function Tabs() {
  const names = Object.keys(MODES);
  const takeArrow = (/** @type {KeyboardEvent} */ event) => {
    const turn = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!turn) return;
    const next = String(names.at((names.indexOf(mode.value) + turn) % names.length));
    event.preventDefault();
    enter(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  /** After a real click, the arrow keys should walk the maze and not the tabs. */
  const click = (/** @type {string} */ name, /** @type {MouseEvent} */ { detail }) => {
    enter(name);
    if (detail && name === "play") focusMaze();
  };
  return (
    <div id="tabs" role="tablist" aria-label="Mode" onKeyDown={takeArrow}>
      {names.map((name) => (
        <Button
          key={name}
          role="tab"
          id={`tab-${name}`}
          aria-controls="panel"
          aria-selected={name === mode.value}
          tabIndex={name === mode.value ? 0 : -1}
          onClick={(event) => click(name, event)}
        >
          {MODES[name].title}
        </Button>
      ))}
    </div>
  );
}

const PICTURE = "M2.5 4h15v12h-15zm0 9.5L7 9l4 4 2.5-2.5 4 3.5M13 7.5h0";

function Header() {
  const canUndo = position.value >= (scene.value ? 1 : 0);
  const canRedo = position.value < steps.value.length - 1;
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="30" height="30" />
        Clew
      </h1>
      <Tabs />
      <div class="row">
        <Button id="mazes" class="quiet" icon="mazes" aria-label="My mazes" onClick={() => openDialog("mazes")}>
          <span>My mazes</span>
        </Button>
        <IconButton icon={PICTURE} label="Gallery" onClick={() => openDialog("gallery")} />
        <IconButton icon="undo" label="Undo" keys="Ctrl+Z" disabled={!canUndo} onClick={() => travel(-1)} />
        <IconButton icon="redo" label="Redo" keys="Ctrl+Shift+Z" disabled={!canRedo} onClick={() => travel(1)} />
        <IconButton icon="help" label="Help and shortcuts" keys="?" onClick={() => openDialog("help")} />
      </div>
    </header>
  );
}

const CAMERA = "M2.5 16V6.5H6L7.5 4h5L14 6.5h3.5V16zM7 11a3 3 0 0 0 6 0 3 3 0 0 0-6 0";

const Actions = () => (
  <section id="actions" aria-label="Files">
    <FileButton icon="open" multiple onFiles={(files) => receive({ files })}>
      Open file
    </FileButton>
    <FileButton icon={CAMERA} accept="image/*" capture="environment" onFiles={(files) => receive({ files })}>
      <span class="unseen">Take a photo</span>
    </FileButton>
    <Button icon="link" onClick={copyLink}>
      Copy link
    </Button>
    <Button icon="save" onClick={downloadBitmap}>
      Download BMP
    </Button>
  </section>
);

function Side() {
  const { Panel } = MODES[mode.value];
  // A mode's own controls are at the top.
  useLayoutEffect(() => document.getElementById("panel")?.scrollTo(0, 0), [mode.value]);
  return (
    <aside aria-label="Controls">
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${mode.value}`}>
        {Panel && <Panel />}
        {scene.value?.origin && <ReadingCard />}
        {(scene.value?.picture ?? scene.value?.backdrop) && <PictureCard />}
        <Maker />
        {showsGallery.value && isNarrow.value && <GalleryStrip />}
        {mode.value === "solve" && <Solving />}
      </div>
      {dialogsShown.value === 0 && <Notices />}
      <section id="more" aria-label="More">
        <div class="row even">
          <Button onClick={() => openDialog("export")}>Export…</Button>
          <Button onClick={printSheet}>Print</Button>
          <Button onClick={() => openDialog("book")}>Book…</Button>
          <Button onClick={() => openDialog("embed")}>Embed…</Button>
        </div>
        <OfflineNote />
      </section>
    </aside>
  );
}

const bookInLink = viewSetting("book");

function OpenDialog() {
  const { name, props } = wantedDialog.value ?? { name: bookInLink.value ? "book" : "" };
  const Shown = DIALOGS[name];
  return Shown ? <Shown {...props} /> : null;
}

export function App() {
  if (isEmbedded.value) {
    const { Panel } = MODES[mode.value];
    return (
      <div id="page" class="embedded" data-mode={mode.value}>
        <Board />
        {Panel && <Panel />}
        <Notices />
      </div>
    );
  }
  return (
    <div id="page" class={isWide.value ? "projected" : undefined} data-mode={mode.value}>
      <Header />
      <Actions />
      <Board />
      <Side />
      {showsGallery.value && !isNarrow.value && <GalleryStrip />}
      <OpenDialog />
    </div>
  );
}
