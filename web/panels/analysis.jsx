import { Fragment } from "preact";
import { formatNumber } from "../dom.js";
import { ContestRules } from "../lecture/contest-rules.jsx";
import { question } from "../state/questions.js";
import { scene } from "../state/state.js";
import { Fold } from "./parts/controls.jsx";

const MEASURES = {
  places: "Open places",
  moves: "Moves on a cheapest route",
  dead_ends: "Dead ends",
  junctions: "Junctions",
  loops: "Loops",
  unreachable: "Places cut off",
  unreachable_parts: "Parts cut off",
  difficulty: "Difficulty score",
};

const analysis = question("studying.analyse");

function Measures() {
  const measures = analysis.value;
  if (!measures) return <p class="note">{analysis.error ?? "Counting…"}</p>;
  return (
    <dl id="measures">
      <dt>Counted in</dt>
      <dd>{scene.value?.grid.unit}s</dd>
      {Object.entries(MEASURES).map(([name, label]) => (
        <Fragment key={name}>
          <dt>{label}</dt>
          <dd>{measures[name] === null ? "no route" : formatNumber(measures[name])}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export default function Analysis() {
  return (
    <>
      <Measures />
      <Fold title="Micromouse contest rules">
        <ContestRules />
      </Fold>
    </>
  );
}
