// The JavaScript that Clew is measured against. It runs in the same Chromium.
import PF from "pathfinding";

/** As timing.py does. */
function bestOf(job) {
  const times = [];
  for (const first = performance.now(); performance.now() - first < (times.length < 5 ? 1200 : 330); ) {
    const begin = performance.now();
    let count = 0;
    for (; !count || performance.now() - begin < 10; count++) job();
    times.push((performance.now() - begin) / count);
  }
  return Math.min(...times) / 1000;
}

/** The practical limit in a browser: a plain queue on typed arrays. */
function typedSearch(walls, width, start, goal) {
  const parents = new Int32Array(walls.length);
  const queue = new Int32Array(walls.length);
  let tail = 0;
  const offer = (node, from) => {
    if (walls[node] || parents[node]) return;
    parents[node] = from + 1;
    queue[tail++] = node;
  };
  offer(start, start);
  for (let head = 0; head < tail && queue[head] !== goal; head++) {
    const node = queue[head];
    const column = node % width;
    if (node >= width) offer(node - width, node);
    if (node + width < walls.length) offer(node + width, node);
    if (column > 0) offer(node - 1, node);
    if (column < width - 1) offer(node + 1, node);
  }
  const route = [goal];
  for (let node = goal; node !== start; route.push(node)) node = parents[node] - 1;
  return route;
}

globalThis.timePeer = ({ peer, bits, width, height, trips }) => {
  const packed = atob(bits);
  const walls = Uint8Array.from({ length: width * height }, (_, i) => (packed.charCodeAt(i >> 3) >> (~i & 7)) & 1);
  const rows = Array.from({ length: height }, (_, row) => Array.from(walls.subarray(row * width, (row + 1) * width)));
  const finder = {
    bfs: new PF.BreadthFirstFinder(),
    astar: new PF.AStarFinder(),
    diagonals: new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles }),
  }[peer];
  const find = ([[y, x], [goalY, goalX]]) =>
    peer === "typed"
      ? typedSearch(walls, width, y * width + x, goalY * width + goalX)
      : finder.findPath(x, y, goalX, goalY, new PF.Grid(rows));
  let moves = 0;
  const seconds = bestOf(() => {
    moves = trips.map(find)[0].length - 1;
  });
  return { seconds, moves };
};
