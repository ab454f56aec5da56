import { Fragment } from "preact";
import { formatNumber } from "../dom.js";
import { question } from "../state/questions.js";
import { scene } from "../state/state.js";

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

export default function Analysis() {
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
