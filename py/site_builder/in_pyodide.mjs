// Runs a function of in_pyodide.py, with the folder given as /job. It starts as the page does if the folder
// holds a library.zip, and as stock Pyodide otherwise.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [task, folder] = process.argv.slice(2);
const library = join(folder, "library.zip");
const pyodide = await loadPyodide(existsSync(library) ? { stdLibURL: library } : {});
pyodide.mountNodeFS("/job", folder);
pyodide.runPython(`${readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8")}\nrun(${task})`);
