/**
 * Sorts a trace's events by node, so that the page can look up any step without playing up to it.
 * @param {{steps: Int32Array, nodes: Int32Array, marks: Uint8Array, flips: Uint8Array | null,
 *   size: number, length: number, mouse?: any}} trace
 * @returns {import("../types.js").Timeline}
 */
export function indexTrace({ steps, nodes, marks, flips, size, length, mouse }) {
  const count = nodes.length;
  const first = new Int32Array(size + 1);
  const current = new Int32Array(length + 1).fill(-1);
  for (let event = 0; event < count; event++) {
    first[nodes[event]]++;
    current[steps[event]] = nodes[event];
  }
  for (let node = 1; node <= size; node++) first[node] += first[node - 1];

  // A counting sort, from the back: each node's slot counts down from its end to its first event.
  const sorted = { steps: new Int32Array(count), marks: new Uint8Array(count) };
  const pending = flips && new Uint8Array(count);
  for (let event = count - 1; event >= 0; event--) {
    const slot = --first[nodes[event]];
    sorted.steps[slot] = steps[event];
    sorted.marks[slot] = marks[event];
    if (pending) pending[slot] = flips[event];
  }

  const counts = [1, 2, 3].map(() => new Int32Array(length + 1));
  for (let node = 0; node < size; node++) {
    let mark = 0;
    for (let slot = first[node]; slot < first[node + 1]; slot++) {
      if (mark) counts[mark - 1][sorted.steps[slot]]--;
      mark = sorted.marks[slot];
      if (mark) counts[mark - 1][sorted.steps[slot]]++;
    }
    if (pending) {
      for (let slot = first[node + 1] - 2; slot >= first[node]; slot--) pending[slot] ^= pending[slot + 1];
    }
  }
  for (const changes of counts) {
    for (let step = 1; step <= length; step++) changes[step] += changes[step - 1];
  }
  return { length, first, ...sorted, pending, current, counts, mouse };
}
