// What the user's code can call.
import { formatNumber } from "../dom.js";
import { Button, Fold } from "../panels/parts/controls.jsx";
import { openLink } from "../state/actions.js";
import { replaceFiles } from "./program.js";
import { about } from "./runs.js";

const SOLVER = {
  "maze.start": "A cell: (row, column), and a layer if there are floors or bridges",
  "maze.goals": "A list of cells; reach any one",
  "maze.neighbours(cell)": "The cells one move away",
  "maze.cost(a, b)": "What that move costs",
  "maze.estimate(cell)": "The cost to a goal, never too high",
};

const MOUSE = {
  "API.wallFront()": "Also Left, Right and Back",
  "API.moveForward(n)": "Also moveForwardHalf",
  "API.turnLeft()": "Also turnRight, and both by 45",
  'API.setWall(x, y, "n")': "Shows a wall; y counts up",
  "API.setText(x, y, text)": "Also setColor, with a letter",
};

export const openContestMaze = () => openLink("v=1&size=16x16&algorithm=micromouse&seed=1");

async function tryMouse() {
  await replaceFiles([["Main.py", about.peek().starters["Main.py"]]]);
  openContestMaze();
}

/** @param {{entries: Record<string, string>}} props */
const Terms = ({ entries }) => (
  <dl class="reference">
    {Object.entries(entries).flatMap(([term, meaning]) => [
      <dt key={term}>
        <code>{term}</code>
      </dt>,
      <dd key={meaning}>{meaning}</dd>,
    ])}
  </dl>
);

export function Reference() {
  const { seconds, megabytes, depth, moves } = about.value;
  return (
    <>
      <Fold title="What the maze offers" isOpen>
        <Terms entries={SOLVER} />
        <p class="note">
          Each call of <code>neighbours</code> is a step of the replay. You may import NumPy and the standard library. A
          run may take {seconds} seconds and {megabytes} MB, and recurse {formatNumber(depth)} deep. Your code stays in
          this browser.
        </p>
      </Fold>
      <Fold title="Micromouse programs">
        <p class="note">
          Programs for the mms simulator run unchanged: open Main.py, together with any files that it imports. A run
          ends when the program does, at a crash, or after {formatNumber(moves)} moves.
        </p>
        <Terms entries={MOUSE} />
        <div class="row even">
          <Button onClick={tryMouse}>Try an example mouse</Button>
          <Button onClick={openContestMaze}>Make a contest maze</Button>
        </div>
      </Fold>
    </>
  );
}
