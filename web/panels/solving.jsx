// The solver, the ends, and the ways to look at the result.
import { catalogue } from "../build-info.js";
import { adjustMaze, chosenSolver } from "../state/actions.js";
import { showsCarving } from "../state/layers.js";
import { play } from "../state/replay.js";
import { prefersCalm, scene, setView, view } from "../state/state.js";
import { Check, Fold, Input, Segments, Select } from "./parts/controls.jsx";
import { lazy } from "./parts/lazy.jsx";
import { Settings } from "./parts/settings.jsx";

const REPLAYS = { search: "Watch the search", carving: "Watch the carving" };

const Analysis = lazy(() => import("./analysis.jsx"));
const AsText = lazy(() => import("./as-text.jsx"));

/** The titles of the solvers that suit the maze on screen. */
export function suitedSolvers() {
  const unsuited = scene.value?.tuning.unsuited?.solver ?? [];
  const suited = Object.entries(catalogue.solvers).filter(([name]) => !unsuited.includes(name));
  return Object.fromEntries(suited.map(([name, { title }]) => [name, title]));
}

/** @param {{solver?: string, diagonals?: boolean, tuning?: Record<string, string>}} changes */
function setSolver(changes) {
  const request = async (/** @type {import("../python/queue.js").Call} */ call, /** @type {object} */ values) => {
    const solver = changes.solver ?? chosenSolver();
    const reply = await call("making.set_solver", { ...values, ...changes, solver, insists: "solver" in changes });
    const { wishes } = scene.value ?? {};
    return { ...reply, wishes: { ...wishes, solver, areExamples: wishes?.areExamples && !changes.solver } };
  };
  return adjustMaze(request, {}, { isEdit: false });
}

/** @param {string} replay */
function watch(replay) {
  setView({ replay: replay === "carving" ? replay : undefined, step: undefined });
  if (!prefersCalm()) play();
}

function Ends() {
  const [start = "", ...goals] = scene.value?.places ?? [];
  const shared = { placeholder: "row,column", help: "row,column, from 0 at the top left. Or drag it in the maze." };
  const type = (/** @type {string} */ end) => (/** @type {string} */ text) =>
    adjustMaze("making.type_ends", { [end]: text });
  return (
    <div class="settings">
      <Input label="Start" value={start} onChange={type("start")} {...shared} />
      <Input label="Goal" value={goals.join("; ")} onChange={type("goal")} {...shared} />
    </div>
  );
}

/** @param {{label: string, name: string, on?: string, off?: string, values?: string[]}} props */
const ViewCheck = ({ label, name, on, off, values = [on ?? ""] }) => (
  <Check
    label={label}
    checked={values.includes(view.value[name] ?? "")}
    onChange={(isOn) => setView({ [name]: isOn ? on : off })}
  />
);

export function Solving() {
  if (!scene.value) return null;
  const { solver, tuning, diagonals, grid, isGenerated, recipe } = scene.value;
  const about = showsCarving.value ? catalogue.generators[recipe.values.algorithm] : catalogue.solvers[solver];
  return (
    <section id="solving">
      <h2>Solve</h2>
      {isGenerated && (
        <Segments
          label="What to replay"
          choices={REPLAYS}
          value={showsCarving.value ? "carving" : "search"}
          onChange={watch}
        />
      )}
      {!showsCarving.value && (
        <Select
          label="Solver"
          choices={suitedSolvers()}
          value={solver}
          onChange={(name) => setSolver({ solver: name })}
        />
      )}
      <div class="row wrap">
        <ViewCheck label="Route" name="route" off="hidden" />
        <ViewCheck label="Heat map" name="heat" on="1" values={["1", "arrows"]} />
        {view.value.heat && <ViewCheck label="Arrows" name="heat" on="arrows" off="1" />}
        {grid.unit === "block" && (
          <Check label="Diagonals" checked={diagonals} onChange={(isOn) => setSolver({ diagonals: isOn })} />
        )}
      </div>
      <p id="about" class="note">
        {about?.about}
      </p>
      {!showsCarving.value && (
        <Settings
          settings={catalogue.settings.tuning}
          only={Object.keys(catalogue.settings.tuning)}
          {...tuning}
          onChange={(name, text) => setSolver({ solver, tuning: { [name]: text } })}
        />
      )}
      <Ends />
      <div>
        <Fold id="analysis" title="Analysis">
          <Analysis />
        </Fold>
        <Fold id="as-text" title="Matrix and route as text">
          <AsText />
        </Fold>
      </div>
    </section>
  );
}
