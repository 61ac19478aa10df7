// Runs prepare.py in Pyodide: node prepare.mjs PYODIDE_FOLDER PACKS_FOLDER STEP
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, root, step] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  // The columns that a traceback would underline are a sixth of the byte code.
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/packs", root);
  python.pyimport("sys").argv.append(step);
  python.runPython(readFileSync(new URL("prepare.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
