// Bundles web/ into the folder given, and prints the npm packages that went in and the first screen's chunks.
import { basename } from "node:path";
import { build } from "esbuild";

const shared = {
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  preserveSymlinks: true,
  outdir: process.argv[2],
  target: ["chrome112", "firefox121", "safari17"],
  // Pyodide's loader names these for when it runs under Node.
  external: ["node:*", "ws"],
};
const results = await Promise.all([
  build({ ...shared, entryPoints: ["./web/main", "web/style.css"], splitting: true }),
  build({ ...shared, entryPoints: ["web/python/worker.js"] }),
]);
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const main = Object.values(results[0].metafile.outputs).find(({ entryPoint }) => entryPoint?.startsWith("web/main."));
const chunks = main.imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => basename(path));
console.log(JSON.stringify({ packages: [...new Set(packages)].sort(), chunks }));
