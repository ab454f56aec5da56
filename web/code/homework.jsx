// "Test my solver": the marks, and what the teacher asks for.
import { useLayoutEffect, useRef } from "preact/hooks";
import { $, formatNumber } from "../dom.js";
import { Button, FileButton, Fold, IconButton, Select } from "../panels/parts/controls.jsx";
import { ask, openLink } from "../state/actions.js";
import { showProblem } from "../state/messages.js";
import { hasEnds, scene, setView } from "../state/state.js";
import { about, canRun, ownMazes, requirement, run, running, setOwnMazes } from "./runs.js";

/** Opens the maze and replays the code on it. @param {import("./runs.js").Trial} trial */
async function study({ link }) {
  if (!(await openLink(link))) return;
  // On a phone, the maze is far above the marks.
  $("stage").scrollIntoView({ block: "nearest" });
  run(requirement.peek());
}

/** @param {{trial: import("./runs.js").Trial}} props */
function Row({ trial }) {
  const { title, mark } = trial;
  return (
    <tr class={mark ? (mark.fault ? "failed" : "passed") : "untried"}>
      <th scope="row">
        <Button
          class="link"
          title="Open this maze and run the code on it"
          disabled={!canRun.value}
          onClick={() => study(trial)}
        >
          {title}
        </Button>
      </th>
      <td>{typeof mark?.reached === "number" ? formatNumber(mark.reached) : "–"}</td>
      <td>{mark?.verdict ?? (running.value?.isTest ? "…" : "Not run.")}</td>
    </tr>
  );
}

/** @param {{trials: import("./runs.js").Trial[], verdict?: string}} props */
export function Marks({ trials, verdict }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [trials.length]);
  const passes = trials.filter(({ mark }) => mark && !mark.fault).length;
  const smallest = trials.find(({ mark }) => mark?.fault);
  const summary = running.value?.isTest ? "Testing…" : (verdict ?? `Passed ${passes} of ${trials.length}.`);
  return (
    <div id="marks" ref={box} class="stack">
      <div class={`verdict row wrap ${smallest || verdict ? "" : "correct"}`}>
        <span class="grow" aria-live="polite">
          {summary}
        </span>
        {smallest && (
          <Button disabled={!canRun.value} onClick={() => study(smallest)}>
            Open the smallest failing maze
          </Button>
        )}
      </div>
      {trials.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Maze</th>
              <th>Reached</th>
              <th>Verdict</th>
            </tr>
          </thead>
          <tbody>
            {trials.map((trial) => (
              <Row key={trial.title} trial={trial} />
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

/** @param {string} name @param {string} link */
function addMaze(name, link) {
  const mazes = ownMazes.peek();
  if (Object.values(mazes).includes(link)) return;
  let title = name;
  for (let copy = 2; Object.hasOwn(mazes, title); copy++) title = `${name} (${copy})`;
  setOwnMazes({ ...mazes, [title]: link });
}

function addPresent() {
  const shown = scene.peek();
  if (shown) addMaze(shown.origin?.name ?? shown.title, shown.link);
}

/** @param {File[]} files */
async function addFiles(files) {
  for (const file of files) {
    const data = new Uint8Array(await file.arrayBuffer());
    const onError = (/** @type {string} */ message) => showProblem(`${file.name}: ${message}`);
    const reply = await ask((call) => call("code.link_of", { data }), {}, { onError });
    if (reply) addMaze(file.name, reply.link);
  }
}

/** @param {string} title */
const removeMaze = (title) =>
  setOwnMazes(Object.fromEntries(Object.entries(ownMazes.peek()).filter(([name]) => name !== title)));

export function HomeworkRules() {
  const { label, choices } = about.value.require;
  const titles = Object.keys(ownMazes.value);
  return (
    <Fold title="Homework" hint={`${choices[requirement.value]}${titles.length ? ", your mazes" : ""}`}>
      <Select label={label} choices={choices} value={requirement.value} onChange={(require) => setView({ require })} />
      {titles.map((title) => (
        <div class="row" key={title}>
          <span class="grow">{title}</span>
          <IconButton icon="close" label={`Remove ${title}`} onClick={() => removeMaze(title)} />
        </div>
      ))}
      <div class="row even">
        <Button icon="plus" disabled={!hasEnds.value} onClick={addPresent}>
          Add this maze
        </Button>
        <FileButton icon="plus" multiple onFiles={addFiles}>
          Add maze files
        </FileButton>
      </div>
      <p class="note">
        Test my solver tries awkward mazes: loops, rooms, terrain, no route, several goals and more. Mazes that you add
        take their place. Copy link passes on what is required.
      </p>
    </Fold>
  );
}
