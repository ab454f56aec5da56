// Earlier versions of the user's code.
import { useEffect } from "preact/hooks";
import { counted } from "../dom.js";
import { Button, IconButton } from "../panels/parts/controls.jsx";
import { Dialog } from "../panels/parts/dialog.jsx";
import { deleteVersion, loadVersions, replaceFiles, versions } from "./program.js";

const formatTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" }).format;

/** @param {{onClose: () => void}} props */
export function Versions({ onClose }) {
  useEffect(() => void loadVersions(), []);
  const restore = async (/** @type {import("./program.js").Files} */ files) => {
    await replaceFiles(files);
    onClose();
  };
  return (
    <Dialog title="Earlier versions" class="versions" onClose={onClose}>
      <p class="note">
        Code that you replace is kept here until you delete it, along with the code of your latest runs.
        {versions.value.length === 0 && " There is none yet."}
      </p>
      {versions.value.map(([id, { files, time, isKept }]) => (
        <article key={id}>
          <div class="row">
            <span class="grow">
              <b>{files.map(([name]) => name).join(", ")}</b>
              <span class="note">
                {` ${counted(files[0][1].trimEnd().split("\n").length, "line")}, `}
                {`${isKept ? "replaced" : "run"} ${formatTime(time)}`}
              </span>
            </span>
            <Button onClick={() => restore(files)}>Restore</Button>
            <IconButton icon="close" label="Delete this version" onClick={() => deleteVersion(id)} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <pre tabIndex={0}>{files[0][1]}</pre>
        </article>
      ))}
    </Dialog>
  );
}
