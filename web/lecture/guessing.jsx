// "Guess the next cell": the student points, the search takes its step, and the score is kept.
import { computed, signal } from "@preact/signals";
import { Button } from "../panels/parts/controls.jsx";
import { useLayer } from "../state/layers.js";
import { jump, step } from "../state/replay.js";
import { drawCells } from "../view/overlay.js";
import { cursor, geometry } from "../view/stage.js";
import { moment, paneNumber, run } from "./moment.js";

/** @typedef {{guess: number, answers: number[]}} Attempt */

/** Only the first guess at each step counts, since stepping back would show the answer. */
const kept = signal({ run: "", byStep: /** @type {Record<number, Attempt>} */ ({}) });
const attempts = computed(() => (kept.value.run === run.value ? kept.value.byStep : {}));
const justMade = computed(() => attempts.value[(step.value ?? 0) - 1]);

const isRight = (/** @type {Attempt} */ { guess, answers }) => answers.includes(guess);

/** @param {number} node */
function guessAt(node) {
  const now = moment.value;
  if (node < 0 || !now?.answers.length || now.step !== (step.value ?? 0)) return;
  kept.value = { run: run.value, byStep: { [now.step]: { guess: node, answers: now.answers }, ...attempts.value } };
  jump(() => now.step + 1);
}

function startOver() {
  kept.value = { run: "", byStep: {} };
  jump(() => 0);
}

/** @type {import("../state/layers.js").Layer} */
const layer = {
  tool: () => ({
    fixedEnds: true,
    press: (point) => ({ move() {}, end: (completed) => completed && guessAt(geometry.value.locate(point)) }),
    key(event) {
      if (event.key === "Enter") guessAt(cursor.value);
      return event.key === "Enter";
    },
  }),
  under(easel, index) {
    const last = justMade.value;
    if (index === paneNumber.value && last && !isRight(last))
      drawCells(easel, [last.guess], `${easel.palette.css.goal}66`);
  },
};

/** @param {Attempt | undefined} attempt */
function verdictOn(attempt) {
  if (!attempt) return "Click the cell that the search will visit next.";
  if (attempt.guess === attempt.answers[0]) return "Right. Which is next?";
  return isRight(attempt)
    ? "Right: yours ties with the one that it took. Which is next?"
    : "Not that one. Which is next?";
}

export function Guessing() {
  useLayer(layer);
  const all = Object.values(attempts.value);
  const isOver = moment.value && !moment.value.answers.length;
  const mood = justMade.value && (isRight(justMade.value) ? "right" : "wrong");
  return (
    <div id="guessing" class={mood} aria-live="polite">
      <p>{isOver ? "The search is over." : verdictOn(justMade.value)}</p>
      <div class="row">
        <b id="score" class="grow">{`${all.filter(isRight).length} of ${all.length} right`}</b>
        <Button onClick={startOver}>Start again</Button>
      </div>
    </div>
  );
}
