// The maze as a matrix, and its route.
import { showProblem, toast } from "../state/messages.js";
import { question } from "../state/questions.js";
import { hasEnds } from "../state/state.js";
import { Button } from "./parts/controls.jsx";
import { copyText } from "./sharing.jsx";

const texts = question("exports.as_text", () => ({ solved: hasEnds.value }));

/** @param {string} what @param {string[]} lines */
async function copy(what, ...lines) {
  if (await copyText(`${lines.join("\n")}\n`)) toast(`Copied ${what}.`);
  else showProblem("The browser refused to copy. Select the text and copy it yourself.");
}

export default function AsText() {
  if (!texts.value) return <p class="note">{texts.error ?? "Writing…"}</p>;
  const { matrix, isMatrix, route, inCells, remark } = texts.value;
  const first = isMatrix ? "matrix" : "summary";
  return (
    <>
      <label>
        {isMatrix ? "Matrix" : "Summary"}
        <textarea id="matrix-text" readOnly rows={isMatrix ? 7 : 2} wrap={isMatrix ? "off" : "soft"} value={matrix} />
      </label>
      {route && (
        <label>
          Moves
          <textarea id="route-text" readOnly rows={3} value={route} />
        </label>
      )}
      {remark && <p class="note">{remark}</p>}
      <div class="row wrap">
        {route ? (
          <>
            <Button onClick={() => copy(`the ${first} and the route`, matrix, route)}>Copy both</Button>
            <Button onClick={() => copy("the route", route)}>Copy route</Button>
          </>
        ) : (
          <Button onClick={() => copy(`the ${first}`, matrix)}>Copy</Button>
        )}
        {inCells && <Button onClick={() => copy("the route in cells", inCells)}>Copy route in cells</Button>}
      </div>
    </>
  );
}
