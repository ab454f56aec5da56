// Moves what release 1.0 stored into My mazes. It stored each stroke; a run of them becomes one maze's versions.
import { createStore, delMany, values } from "idb-keyval";
import { putMazes } from "./mazes.js";
import { forgetSetting, PREFIX, readJson, writeSetting } from "./storage.js";

/** @typedef {{id: string, link: string, backdrop?: Uint8Array | null}} Entry Its id is "time-random-kind-bytes". */

/** @param {Entry} entry */
const versionOf = ({ id, link, backdrop }) => ({ link, backdrop, time: Number(id.split("-")[0]) });

/** @param {Entry[]} run @returns {import("./mazes.js").SavedMaze} */
function mazeOf(run) {
  const newest = run[run.length - 1];
  const { size = "", algorithm, start } = Object.fromEntries(new URLSearchParams(newest.link));
  return {
    ...versionOf(newest),
    id: newest.id,
    name: `${algorithm ? "Generated" : "Maze"} ${size.replace("x", "×")}`,
    isKept: newest.id.includes("-drawn-") || Boolean(start),
    earlier: run.slice(0, -1).map(versionOf),
  };
}

/** The old entries go only when the new records are safe. @param {import("../python/queue.js").Call} call */
export async function migrate(call) {
  const old = createStore(`${PREFIX}work`, "entries");
  const last = readJson("last");
  /** @type {Entry[] | null} */
  const entries = await (async () => values(old))().catch(() => null);
  if (!entries) return;
  const { continues } = await call("my_mazes.runs", { links: entries.map(({ link }) => link) });
  /** @type {Entry[][]} */
  const runs = [];
  entries.forEach((entry, index) => {
    // What was last on screen ends its run, so that it opens again as it was.
    if (continues[index - 1] && entries[index - 1].id !== last.id) runs[runs.length - 1].push(entry);
    else runs.push([entry]);
  });
  const isSafe = await putMazes(runs.map(mazeOf));
  if (!isSafe) return;
  await delMany(
    entries.map(({ id }) => id),
    old,
  );
  await writeSetting("shown", JSON.stringify(last));
  forgetSetting("last");
}
