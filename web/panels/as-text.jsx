// The maze as a matrix, and its route.
import { showProblem, toast } from "../state/messages.js";
import { question } from "../state/questions.js";
import { Button } from "./parts/controls.jsx";
import { copyText } from "./sharing.jsx";

const texts = question("files.as_text");

async function copyBoth() {
  const isCopied = await copyText(`${texts.value.matrix}\n${texts.value.route}\n`);
  if (isCopied) toast("Copied the matrix and the route.");
  else showProblem("The browser refused to copy. Select the text and copy it yourself.");
}

export default function AsText() {
  return (
    <>
      <label>
        Matrix
        <textarea id="matrix-text" readOnly rows={7} wrap="off" value={texts.value?.matrix ?? ""} />
      </label>
      <label>
        Moves
        <textarea id="route-text" readOnly rows={3} value={texts.value?.route ?? ""} />
      </label>
      <Button disabled={!texts.value} onClick={copyBoth}>
        Copy both
      </Button>
    </>
  );
}
