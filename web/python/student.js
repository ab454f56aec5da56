// What a worker needs before it runs someone's own code.

const MAX_OUTPUT = 20_000;
const TICK_MS = 50;
const SIGINT = 2;

/** Makes Python raise MemoryError at the limit, long before the browser would kill the tab. */
export function limitMemory(/** @type {number} */ megabytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength / 2 ** 20 + pages / 16 > megabytes) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

/** @param {import("pyodide").PyodideAPI} pyodide */
export function forwardOutput(pyodide) {
  const decoder = new TextDecoder();
  let room = MAX_OUTPUT;
  const write = (/** @type {Uint8Array} */ bytes) => {
    if (room > 0) {
      const text = decoder.decode(bytes.slice(0, room), { stream: true });
      room -= bytes.length;
      postMessage({ output: room > 0 ? text : `${text}\n… (the rest is left out)\n` });
    }
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
}

/**
 * Lets Python look at the clock while code runs. Pyodide polls its interrupt buffer for a signal. A static host
 * cannot allow a shared buffer, but a getter serves as well.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function sendTicks(pyodide) {
  let last = Date.now();
  const buffer = {
    get 0() {
      if (Date.now() - last < TICK_MS) return 0;
      last = Date.now();
      return SIGINT;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(/** @type {any} */ (buffer));
}
