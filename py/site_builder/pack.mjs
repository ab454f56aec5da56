// Bytecode belongs to one version of Python, so Pyodide compiles its own: see packer.py.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
for (const mount of process.argv.slice(2)) {
  const [name, ...folder] = mount.split("=");
  pyodide.mountNodeFS(`/${name}`, folder.join("="));
}
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path.append("/tools")
import packer
packer.pack()
`);
