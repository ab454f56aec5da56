// The rules of a micromouse contest, with what breaks them shown on the maze.
import { signal } from "@preact/signals";
import { useLayer } from "../state/layers.js";
import { question } from "../state/questions.js";
import { drawCells } from "../view/overlay.js";

/** @typedef {{rule: string, fault: string, nodes: number[]}} Verdict */

const rules = question("lecture.contest_rules");
/** @returns {Verdict[]} */
const verdicts = () => rules.value?.verdicts ?? [];

const wanted = signal("");
/** The broken rule that is shown: the one that the user picked, or else the first. */
function shown() {
  const broken = verdicts().filter(({ nodes }) => nodes.length);
  return broken.find(({ rule }) => rule === wanted.value) ?? broken[0];
}

/** @type {import("../state/layers.js").Layer} */
const layer = { under: (easel) => drawCells(easel, shown()?.nodes ?? [], `${easel.palette.css.goal}55`) };

export function ContestRules() {
  useLayer(layer);
  if (!rules.value) return <p class="note">{rules.error ?? "Checking…"}</p>;
  const pick = (/** @type {string} */ rule) => () => {
    wanted.value = rule;
  };
  return (
    <ul id="rules">
      {verdicts().map(({ rule, fault, nodes }) => (
        <li key={rule} class={fault ? "broken" : "met"}>
          <span class="unseen">{fault ? "Broken: " : "Met: "}</span>
          {rule}
          {nodes.length > 0 ? (
            <button
              type="button"
              title="Show it on the maze"
              aria-pressed={shown()?.rule === rule}
              onClick={pick(rule)}
            >
              {fault}
            </button>
          ) : (
            fault && <p class="note">{fault}</p>
          )}
        </li>
      ))}
    </ul>
  );
}
