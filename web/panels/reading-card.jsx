// How the maze on screen was read from its file, and the corrections. Also the dialog for a file that is unclear.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { $, capitalised } from "../dom.js";
import { adjustMaze } from "../state/actions.js";
import { hasEnds, scene } from "../state/state.js";
import { Legend, legendHint } from "./legend.jsx";
import { openFile } from "./opening.js";
import { Button, Input, Select } from "./parts/controls.jsx";
import { Dialog } from "./parts/dialog.jsx";
import { PickingEnds } from "./parts/picking-ends.jsx";

export { open } from "./opening.js";

const GOALS_NAMED = 3;

/** @type {import("./parts/picking-ends.jsx").Placer} */
const placeEnds = (start, goal) =>
  adjustMaze(async (call, values) => {
    const { origin } = scene.peek() ?? {};
    const reply = await call("opening.place_ends", { ...values, start, goal });
    return { ...reply, origin: { ...origin, reading: { ...origin.reading, needsEnds: false } } };
  });

/** The ends on screen. The file's rule is given only while they are the ones that it gave. */
function endsText(/** @type {string[]} */ places, /** @type {any} */ reading) {
  if (!hasEnds.value) return "The file does not show where the start and the goal are.";
  const [start, ...goals] = places.map((place) => `(${place})`);
  const named = `${goals.slice(0, GOALS_NAMED).join(", ")}${goals.length > GOALS_NAMED ? "…" : ""}`;
  const rule = String(places) === String(reading.places) ? reading.ends : "chosen by you";
  return `Start ${start}, ${goals.length > 1 ? "goals" : "goal"} ${named}: ${rule}.`;
}

/** @param {{origin: any}} props */
function Corrections({ origin: { file, hints, reading } }) {
  const reread = (/** @type {object} */ next) => openFile(file, next, { isCorrection: true });
  const { maze } = hints;
  return (
    <>
      <div class="settings">
        {Object.keys(reading.formats).length > 1 && (
          <Select
            label="Read as"
            value={reading.format}
            choices={reading.formats}
            onChange={(format) => reread({ maze, format })}
          />
        )}
        {reading.mazes > 1 && (
          <Input
            label={`Maze, of ${reading.mazes}`}
            type="number"
            min={1}
            max={reading.mazes}
            value={String(maze ?? 1)}
            onChange={(number) => reread({ format: hints.format, maze: Number(number) })}
          />
        )}
      </div>
      <Legend {...reading} onChange={(legend) => reread({ maze, format: hints.format, legend: legendHint(legend) })} />
      {reading.notes.map((/** @type {string} */ note) => (
        <p class="note" key={note}>
          {note}
        </p>
      ))}
    </>
  );
}

export default function ReadingCard() {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const { id, origin, places = [], grid } = scene.value ?? {};
  // The maze first, so that on a phone as much of it as can stays in sight above the card.
  useEffect(() => {
    for (const part of [$("stage"), card.current]) part?.scrollIntoView({ block: "nearest" });
  }, [id]);
  if (!origin?.reading) return null;
  const { name, reading } = origin;
  return (
    <section id="reading" ref={card} aria-label="The opened file">
      <h2 id="reading-name">{name}</h2>
      <p id="reading-ends">
        {reading.formats[reading.format]}, {grid?.label}. {endsText(places, reading)}
      </p>
      <Corrections origin={origin} />
      <PickingEnds place={placeEnds} />
    </section>
  );
}

/** @param {{file: File, hints: Record<string, any>, message: string, question: any, isCorrection: boolean}} props */
export function QuestionDialog({ file, hints, message, question, isCorrection }) {
  const edited = useSignal(/** @type {{of: object, legend: import("./legend.jsx").Entry[]} | null} */ (null));
  const legend = edited.value?.of === question ? edited.value?.legend : question.legend;
  const reread = (/** @type {object} */ next) => openFile(file, next, { isCorrection });
  const { maze, format } = hints;
  return (
    <Dialog title={`Opening ${file.name}`} class="question">
      <div class="split">
        <div class="stack">
          <p id="question">{message}</p>
          {Object.entries(question.choices).map(([label, choice]) => (
            <Button key={label} onClick={() => reread(choice)}>
              {capitalised(label)}
            </Button>
          ))}
          {legend.length > 0 && (
            <>
              <h3>What each symbol is</h3>
              <Legend
                legend={legend}
                roles={question.roles}
                onChange={(next) => (edited.value = { of: question, legend: next })}
              />
              <Button class="primary" onClick={() => reread({ maze, format, legend: legendHint(legend) })}>
                Open with this legend
              </Button>
            </>
          )}
          <Select
            label="Read as"
            value={format ?? ""}
            choices={{ "": "Whatever fits", ...question.formats }}
            onChange={(next) => reread({ maze, format: next || null })}
          />
        </div>
        <textarea class="preview" readOnly wrap="off" aria-label="The file" value={question.text} />
      </div>
    </Dialog>
  );
}
