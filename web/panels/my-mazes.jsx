// My mazes: open, rename, duplicate, delete, back up and restore.
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { counted, download } from "../dom.js";
import { enqueue } from "../python/queue.js";
import { openSaved } from "../state/actions.js";
import { backUp, restore } from "../state/backup.js";
import { deleteMaze, listMazes, putMazes, revision, updateMaze } from "../state/mazes.js";
import { setNotice, showProblem, toast } from "../state/messages.js";
import { newId } from "../state/storage.js";
import { Button, FileButton, IconButton, useEntry } from "./parts/controls.jsx";
import { closeAndShowMaze, Dialog } from "./parts/dialog.jsx";

/** @typedef {import("../state/mazes.js").SavedMaze} SavedMaze */

const COPY = "M7 7h10v10H7zM4 13H3V3h10v1";
const BIN = "M4 6h12M8 6V3.5h4V6m-6.5 0 .7 11h7.6l.7-11";
const dateText = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }).format;

const mazes = signal(/** @type {SavedMaze[] | null} */ (null));

/** @param {SavedMaze} maze */
const duplicate = ({ earlier, ...maze }) =>
  putMazes([{ ...maze, id: newId(), name: `${maze.name}, copy`, isKept: true, time: Date.now() }]);

/** @param {SavedMaze} maze */
const showEarlier = ({ earlier = [], ...maze }) =>
  putMazes([
    maze,
    ...earlier.map((version, index) => ({
      ...version,
      id: newId(),
      name: `${maze.name}, version ${index + 1}`,
      isKept: true,
    })),
  ]);

const forgetDeleted = () => setNotice("deleted", null);

/** @param {SavedMaze} maze */
async function remove(maze) {
  if (!(await deleteMaze(maze.id))) return;
  setNotice("deleted", {
    text: `Deleted “${maze.name}”.`,
    actions: { "Bring it back": () => [putMazes([maze]), forgetDeleted()] },
  });
}

const saveBackup = async () =>
  download(await backUp(), `clew-mazes-${new Date().toISOString().slice(0, 10)}.json`, "application/json");

/** @param {File[]} files */
async function restoreFrom([file]) {
  const outcome = await restore(file);
  showProblem("error" in outcome ? `The file “${file.name}” cannot be restored. ${outcome.error}` : "");
  if ("added" in outcome)
    toast(outcome.added ? `Restored ${counted(outcome.added, "maze")}.` : "All of those mazes are here already.");
}

/** Drawn when its card comes into sight, and then kept with the maze. @param {{maze: SavedMaze}} props */
function Thumbnail({ maze: { id, link, thumbnail } }) {
  const frame = useRef(/** @type {HTMLSpanElement | null} */ (null));
  const picture = thumbnail?.link === link ? thumbnail.picture : null;
  const address = useMemo(() => (picture ? URL.createObjectURL(picture) : ""), [Boolean(picture), link]);
  useEffect(() => {
    if (address) return () => URL.revokeObjectURL(address);
    const draw = async (/** @type {import("../python/queue.js").Call} */ call) => {
      const reply = frame.current?.isConnected && (await call("my_mazes.thumbnail", { link }));
      if (reply?.picture)
        await updateMaze(id, { thumbnail: { link, picture: new Blob([reply.picture], { type: "image/png" }) } });
    };
    const watcher = new IntersectionObserver((sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      enqueue(draw);
    });
    if (frame.current) watcher.observe(frame.current);
    return () => watcher.disconnect();
  }, [address, link]);
  return (
    <span class="thumbnail" ref={frame}>
      {address && <img src={address} alt="" />}
    </span>
  );
}

/** A name is a reason to keep a generated maze. @param {{maze: SavedMaze}} props */
function Name({ maze }) {
  const rename = async (/** @type {string} */ text) => {
    if (text.trim()) await updateMaze(maze.id, { name: text.trim(), isKept: true });
    mazes.value = await listMazes();
  };
  const { shown, enter, commit } = useEntry(maze.name, rename);
  return (
    <input
      aria-label="Name"
      title="Rename"
      maxLength={80}
      value={shown}
      onInput={(event) => enter(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}

/** @param {{maze: SavedMaze}} props */
const Card = ({ maze }) => (
  <li>
    <Button class="tile" aria-label={`Open ${maze.name}`} onClick={() => [closeAndShowMaze(), openSaved(maze)]}>
      <Thumbnail maze={maze} />
    </Button>
    <Name maze={maze} />
    <div class="row">
      <time class="note grow">{dateText(maze.time)}</time>
      <IconButton icon={COPY} label={`Duplicate ${maze.name}`} onClick={() => duplicate(maze)} />
      <IconButton icon={BIN} label={`Delete ${maze.name}`} onClick={() => remove(maze)} />
    </div>
    {maze.earlier?.length ? (
      <Button onClick={() => showEarlier(maze)}>Show {counted(maze.earlier.length, "earlier version")}</Button>
    ) : null}
  </li>
);

/** @param {{list: SavedMaze[]}} props */
const Shelf = ({ list }) => (
  <ul class="shelf">
    {list.map((maze) => (
      <Card key={maze.id} maze={maze} />
    ))}
  </ul>
);

/** @param {{backup?: File}} props A backup that was dropped on the page. */
export default function MyMazes({ backup }) {
  useEffect(() => void (backup && restoreFrom([backup])), [backup]);
  useSignalEffect(() => {
    const asked = revision.value;
    listMazes().then((list) => {
      if (asked === revision.peek()) mazes.value = list;
    });
  });
  useEffect(() => forgetDeleted, []);
  const kept = mazes.value?.filter(({ isKept }) => isKept) ?? [];
  const recent = mazes.value?.filter(({ isKept }) => !isKept) ?? [];
  return (
    <Dialog title="My mazes" id="my-mazes">
      <div class="row wrap">
        <p class="note grow">What you draw, edit or open stays in this browser until you delete it.</p>
        <div class="row">
          <Button icon="save" disabled={!mazes.value?.length} onClick={saveBackup}>
            Back up all
          </Button>
          <FileButton icon="open" accept=".json,application/json" onFiles={restoreFrom}>
            Restore
          </FileButton>
        </div>
      </div>
      {mazes.value && !kept.length && <p class="nothing">Nothing is here yet. Draw a maze in Edit, or open a file.</p>}
      <Shelf list={kept} />
      {recent.length > 0 && (
        <>
          <h3>Recently generated</h3>
          <p class="note">These make way for newer ones. Rename or edit one to keep it.</p>
          <Shelf list={recent} />
        </>
      )}
    </Dialog>
  );
}
