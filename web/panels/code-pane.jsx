// Write your own solver, or run a mouse.
import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Editor } from "../code/editor.jsx";
import { HomeworkRules, Marks } from "../code/homework.jsx";
import { edit, ownFiles, replaceFiles } from "../code/program.js";
import { openContestMaze, Reference } from "../code/reference.jsx";
import { about, canRun, files, outcome, output, retryAbout, run, running, stop, test, tests } from "../code/runs.js";
import { Versions } from "../code/versions.jsx";
import { download, formatNumber } from "../dom.js";
import { useLayer } from "../state/layers.js";
import { showProblem, toast } from "../state/messages.js";
import { hasEnds, scene, setView } from "../state/state.js";
import { geometry } from "../view/stage.js";
import { Button, FileButton, Segments } from "./parts/controls.jsx";

const MAX_FILE_BYTES = 1_000_000;

const chosenFile = signal("");

/** The main file is the one called so or, failing that, the one that looks it. @param {[string, string]} file */
const likenessToMain = ([name, text]) =>
  4 * Number(/^(main|solver)\.py$/i.test(name)) +
  2 * Number(/^def solve\b/m.test(text)) +
  Number(/__main__/.test(text));

/** Opens one program, which may have several files. @param {File[]} picked */
export async function openProgram(picked) {
  const large = picked.find(({ size }) => size > MAX_FILE_BYTES);
  if (large) return showProblem(`${large.name} is too large to be a program: the limit is 1 MB.`);
  const read = async (/** @type {File} */ file) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
    return /** @type {[string, string]} */ ([
      file.name,
      new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n"),
    ]);
  };
  const opened = await Promise.all(picked.map(read));
  await replaceFiles(opened.sort((one, other) => likenessToMain(other) - likenessToMain(one)));
  chosenFile.value = "";
  showProblem("");
  setView({ mode: "code", step: undefined });
}

async function startOver() {
  if (ownFiles.peek()) toast("Your code is kept under Versions.");
  await replaceFiles([["solver.py", about.peek().starters["solver.py"]]]);
}

const verdict = () => (running.value?.isTest === false ? "Running…" : (outcome.value?.verdict ?? ""));

/** @type {import("../state/layers.js").Layer} */
const layer = {
  panes() {
    const { timeline, row, statistics } = outcome.value ?? {};
    return timeline ? [{ solver: "yours", route: row?.route ?? [], timeline, isFinished: Boolean(statistics) }] : [];
  },
  picture: () =>
    outcome.value?.ends && {
      ends: outcome.value.ends.map((/** @type {number} */ node) => geometry.value.centre(node)),
    },
  status: () =>
    hasEnds.value
      ? { text: verdict() || "Press Run to try your code on this maze.", aside: `${scene.value?.grid.label}.` }
      : null,
};

/** @param {{values: Record<string, number | null>}} props */
const Statistics = ({ values }) => (
  <table id="statistics">
    <caption>Score in mms: {formatNumber(Number(values.score))} (lower is better)</caption>
    <thead>
      <tr>
        {["Run", "Distance", "Effective distance", "Turns"].map((heading) => (
          <th key={heading}>{heading}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {Object.entries({ "best-run": "Best", total: "In all" }).map(([scope, title]) => (
        <tr key={scope}>
          <th scope="row">{title}</th>
          {["distance", "effective-distance", "turns"].map((name) => (
            <td key={name}>{values[`${scope}-${name}`]?.toLocaleString("en") ?? "–"}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

function Result() {
  const { correct, traceback = "", statistics, needsContestMaze } = outcome.value ?? {};
  const printed = output.value + (traceback && output.value.at(-1)?.trim() ? "\n" : "") + traceback;
  const box = useRef(/** @type {HTMLPreElement | null} */ (null));
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
    if (traceback) box.current?.scrollIntoView({ block: "nearest" });
  }, [printed]);
  return (
    <>
      <p id="verdict" class={correct || running.value ? "verdict correct" : "verdict"}>
        {verdict()}
      </p>
      {needsContestMaze && <Button onClick={openContestMaze}>Use a contest maze</Button>}
      {statistics && <Statistics values={statistics} />}
      {/* biome-ignore lint/a11y: it is text, which the keyboard must be able to scroll */}
      <pre id="output" ref={box} tabIndex={0} role="group" aria-label="Output" hidden={!printed}>
        {printed}
      </pre>
    </>
  );
}

/** @param {{all: import("../code/program.js").Files}} props */
function Program({ all }) {
  const showsVersions = useSignal(false);
  const faulty = outcome.value?.file;
  useLayoutEffect(() => {
    if (faulty) chosenFile.value = faulty;
  }, [outcome.value]);
  const [name, text] = all.find(([each]) => each === chosenFile.value) ?? all[0];
  const choose = (/** @type {string} */ other) => {
    chosenFile.value = other;
  };
  const showVersions = (/** @type {boolean} */ isShown) => () => {
    showsVersions.value = isShown;
  };
  return (
    <>
      <div class="row wrap file-actions">
        <FileButton accept=".py,text/x-python" multiple onFiles={openProgram}>
          Open .py
        </FileButton>
        <Button onClick={() => download(text, name, "text/x-python")}>Save .py</Button>
        <Button onClick={showVersions(true)}>Versions</Button>
        <Button disabled={!about.value} onClick={startOver}>
          Start over
        </Button>
      </div>
      {all.length > 1 && (
        <Segments
          label="File"
          class="files"
          value={name}
          choices={Object.fromEntries(all.map(([each]) => [each, each]))}
          onChange={choose}
        />
      )}
      <Editor
        key={name}
        text={text}
        fault={faulty === name ? outcome.value : null}
        onEdit={(edited, removed) => edit(files.peek() ?? all, name, edited, removed)}
        onRun={() => run()}
      />
      {showsVersions.value && <Versions onClose={showVersions(false)} />}
    </>
  );
}

export default function CodePane() {
  useLayer(layer, { isMode: true });
  const isRunning = Boolean(running.value);
  return (
    <section id="coding">
      <div class="row">
        <h2 class="grow">Your code</h2>
        <Button disabled={!canRun.value} onClick={test}>
          Test my solver
        </Button>
        <Button
          class={isRunning ? "" : "primary"}
          title={isRunning ? undefined : "Ctrl+Enter"}
          disabled={!isRunning && !(canRun.value && hasEnds.value)}
          onClick={() => (isRunning ? stop() : run())}
        >
          {isRunning ? "Stop" : "Run"}
        </Button>
      </div>
      {retryAbout.value && <Button onClick={retryAbout.value}>Load the code pane</Button>}
      {files.value && <Program all={files.value} />}
      <Result />
      {tests.value && <Marks {...tests.value} />}
      {about.value && <HomeworkRules />}
      {about.value && <Reference />}
    </section>
  );
}
