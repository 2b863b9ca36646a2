// node precompile.mjs FOLDER SCRIPT
// Runs SCRIPT in the Pyodide that is in FOLDER, and leaves there the bytecode.zip that it writes.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // Bytecode is smaller without the columns that tracebacks would underline.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ indexURL: folder, env });
  pyodide.runPython(readFileSync(script, "utf8"));
  writeFileSync(join(folder, "bytecode.zip"), pyodide.FS.readFile("bytecode.zip"));
} catch (error) {
  console.error(error.message); // left uncaught, it would print a megabyte of minified source
  process.exitCode = 1;
}
