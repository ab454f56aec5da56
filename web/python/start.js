// Downloads and starts Python, in a worker.
import { loadPyodide } from "pyodide";

/** @typedef {{runtime: string, core: string, bytes: number}} Files Addresses, and the size of the download. */

/** An import cannot wait for a promise. Workers, unlike pages, may block. @param {URL} address */
function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return new Uint8Array(request.response);
}

/**
 * @param {Files} files
 * @param {(share: number) => void} onProgress
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startPython({ runtime, core, bytes }, onProgress) {
  let received = 0;

  /** Counts a copy, since only an untouched response lets the browser keep the compiled WebAssembly. */
  const counted = async (/** @type {Response | PromiseLike<Response>} */ request) => {
    const response = await request;
    if (!response.ok) throw new Error(`${response.url.split("/").pop()} is missing`);
    const write = (/** @type {Uint8Array} */ chunk) => {
      received += chunk.length;
      onProgress(received / bytes);
    };
    // If the download breaks, whoever reads the original reports it.
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write }))
      .catch(() => {});
    return response;
  };

  const unpack = async (/** @type {string} */ address) => {
    const inflated = (await counted(fetch(address))).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(inflated).arrayBuffer());
  };
  const packs = Promise.all([unpack(`${runtime}library.pack`), unpack(core)]);

  // When its WebAssembly fails to load, Pyodide only logs, and never settles. So listen in.
  const failure = new Promise((_, fail) => {
    packs.catch(fail);
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (request, imports) => {
      const loading = counted(request).then(async (response) =>
        response.headers.get("Content-Type") === "application/wasm"
          ? instantiateStreaming(response, imports)
          : WebAssembly.instantiate(await response.arrayBuffer(), imports),
      );
      loading.catch(fail);
      return loading;
    };
  });

  const starting = loadPyodide({
    indexURL: runtime,
    // The file ends in .js because some hosts do not know the type of .mjs.
    createPyodideModule: async (settings) => (await import(`${runtime}pyodide.asm.js`)).default(settings),
    // Our library takes the place of Pyodide's, and there are no packages to install.
    stdLibURL: "data:,",
    lockFileContents: /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} }),
    // What a student prints has to arrive even if the code never ends.
    env: { PYTHONPATH: "/library.zip", PYTHONUNBUFFERED: "1" },
    jsglobals: {
      OffscreenCanvas,
      downloadPack: (/** @type {string} */ name) => downloadNow(new URL(`../packs/${name}`, runtime)),
    },
    fsInit: async (disk) => {
      const [libraryZip, coreTable] = await packs;
      disk.writeFile("/library.zip", libraryZip, /** @type {any} */ ({ canOwn: true }));
      disk.writeFile("/core.table", coreTable);
    },
  });
  return Promise.race([starting, failure]);
}
