// Several solvers side by side, under one timeline. A solver may meet itself, with other settings.
import { computed, signal } from "@preact/signals";
import { catalogue } from "../build-info.js";
import { counted, formatNumber } from "../dom.js";
import { useLayer } from "../state/layers.js";
import { ownRun } from "../state/own-run.js";
import { question } from "../state/questions.js";
import { hasEnds, scene, setView, viewSetting } from "../state/state.js";
import { Button, Check, IconButton, Select } from "./parts/controls.jsx";
import { Settings } from "./parts/settings.jsx";
import { suitedSolvers } from "./solving.jsx";

/** @typedef {{solver: string, tuning: Record<string, string>}} Contender */

const TUNING = catalogue.settings.tuning;
const MOST = catalogue.limits.compared;
/** The order in which solvers are offered. */
const CLASSICS = ["bfs", "astar", "greedy", "dfs", "dijkstra"];

const versusSetting = viewSetting("versus");
const versus = computed(() => versusSetting.value ?? "bfs,astar");

/** @type {import("@preact/signals").ReadonlySignal<Contender[]>} */
const contenders = computed(() =>
  versus.value.split(",").map((entry) => {
    const [solver, ...pairs] = entry.split("~");
    return { solver, tuning: Object.fromEntries(pairs.map((pair) => pair.split(":"))) };
  }),
);

/** The settings that a solver heeds, where they are not the defaults. @param {Contender} contender */
const heeded = ({ solver, tuning }) =>
  Object.entries(tuning).filter(
    ([name, text]) => catalogue.solvers[solver].tunings.includes(name) && text && text !== TUNING[name].default,
  );

/** @param {Contender[]} list */
function setContenders(list) {
  const entries = list.map((each) => [each.solver, ...heeded(each).map((pair) => pair.join(":"))].join("~"));
  setView({ versus: entries.join(), step: undefined });
}

/** @param {Contender} contender */
function titleOf(contender) {
  const settings = heeded(contender).map(([name, text]) => {
    const { choices, label } = TUNING[name];
    return name === "heuristic" ? choices?.[text] : `${label} ${choices?.[text] ?? text}`.toLowerCase();
  });
  const { title } = catalogue.solvers[contender.solver];
  return settings.length ? `${title} (${settings.join(", ")})` : title;
}

const comparison = question("studying.compare", () => hasEnds.value && { versus: versus.value });
const wantsOwn = signal(true);
const hasRoomForOwn = computed(() => contenders.value.length < MOST);

/** @type {import("@preact/signals").ReadonlySignal<(import("../types.js").TableRow & import("../types.js").Pane & {objection?: string})[]>} */
const rows = computed(() => {
  if (!comparison.value) return [];
  const builtIn = contenders.value.map((each, index) => ({
    ...comparison.value.rows[index],
    ...each,
    title: titleOf(each),
  }));
  const own = wantsOwn.value && hasRoomForOwn.value && ownRun.value;
  return own ? [...builtIn, { ...own.row, solver: "yours", title: "Your code", timeline: own.timeline }] : builtIn;
});

/** @param {string} unit */
function finding(unit) {
  const solved = rows.value.filter(({ solvable }) => solvable);
  if (!solved.length) return "None of these solvers found a route.";
  const fewest = Math.min(...solved.map(({ reached }) => reached));
  const winners = solved.filter(({ reached }) => reached === fewest);
  const names = new Intl.ListFormat("en-GB").format(winners.map(({ title }) => String(title)));
  if (winners.length > 1) return `${names} tied for the fewest ${unit}s reached.`;
  return `${names} reached the fewest ${unit}s, for a route of ${counted(Number(winners[0].moves), "move")}.`;
}

/** @type {import("../state/layers.js").Layer} */
const layer = {
  panes: () =>
    rows.value
      .filter(({ objection }) => !objection)
      .map(({ solver, tuning, title, route, timeline }) => ({
        solver,
        tuning,
        title,
        route,
        timeline,
        isFinished: true,
      })),
  status() {
    if (!scene.value || !hasEnds.value) return null;
    const { label, unit } = scene.value.grid;
    if (comparison.error) return { text: comparison.error, retry: comparison.retry };
    return { text: comparison.value ? finding(unit) : "Comparing…", aside: `${label}.` };
  },
};

/** @param {{row: (typeof rows.value)[0] & {failure?: string}}} props */
function Row({ row: { title, reached, moves, cost, excess, solvable, objection, failure } }) {
  const cell = (/** @type {number | null} */ value) => <td>{value === null ? "–" : formatNumber(value)}</td>;
  const outcome = failure ?? (solvable === false ? "no route" : "gave up");
  return (
    <tr>
      <th scope="row">{title}</th>
      {objection ? (
        <td colSpan={4} title={objection}>
          does not suit this maze
        </td>
      ) : (
        [
          cell(reached),
          solvable ? (
            [moves, cost, excess].map(cell)
          ) : (
            <td key="why" colSpan={3}>
              {outcome}
            </td>
          ),
        ]
      )}
    </tr>
  );
}

/** @param {{index: number}} props */
function ContenderFields({ index }) {
  const list = contenders.value;
  const { solver, tuning } = list[index];
  const change = (/** @type {Partial<Contender>} */ changes) =>
    setContenders(list.with(index, { solver, tuning, ...changes }));
  const tune = (/** @type {string} */ name, /** @type {string} */ text) => {
    const [least, most] = TUNING[name].range ?? [];
    const kept = text && least !== undefined ? String(Math.min(Math.max(Number(text), least), Number(most))) : text;
    change({ tuning: { ...tuning, [name]: kept } });
  };
  const choices = { ...suitedSolvers(), [solver]: catalogue.solvers[solver].title };
  return (
    <fieldset class="contender" aria-label={`Contender ${index + 1}`}>
      <div class="row">
        <Select
          class="grow"
          label={`Solver ${index + 1}`}
          choices={choices}
          value={solver}
          onChange={(name) => change({ solver: name })}
        />
        <IconButton
          icon="close"
          label={`Remove solver ${index + 1}`}
          disabled={list.length < 2}
          onClick={() => setContenders(list.toSpliced(index, 1))}
        />
      </div>
      <Settings settings={TUNING} only={catalogue.solvers[solver].tunings} values={tuning} onChange={tune} />
    </fieldset>
  );
}

function addContender() {
  const solver = CLASSICS.find((name) => contenders.value.every((each) => each.solver !== name)) ?? "astar";
  setContenders([...contenders.value, { solver, tuning: {} }]);
}

export default function Compare() {
  useLayer(layer, { isMode: true });
  const chooseOwn = (/** @type {boolean} */ isWanted) => {
    wantsOwn.value = isWanted;
  };
  return (
    <section id="comparing">
      <h2>Compare solvers</h2>
      <table>
        <thead>
          <tr>
            {["Solver", "Reached", "Moves", "Cost", "Over the best"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.value.map((row, index) => (
            <Row key={index} row={row} />
          ))}
        </tbody>
      </table>
      {contenders.value.map((_, index) => (
        <ContenderFields key={index} index={index} />
      ))}
      <div class="row wrap">
        <Button icon="plus" disabled={!hasRoomForOwn.value} onClick={addContender}>
          Add a solver
        </Button>
        {ownRun.value && (
          <Check
            label="Your code"
            checked={wantsOwn.value && hasRoomForOwn.value}
            disabled={!hasRoomForOwn.value}
            onChange={chooseOwn}
          />
        )}
      </div>
      <p class="note">
        Choose one solver twice to try other settings. To add your own, run it on this maze in the Code tab.
      </p>
    </section>
  );
}
