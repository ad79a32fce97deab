// Puts a .pyc beside each .py in a folder, by Pyodide's own Python.

import { loadPyodide } from "pyodide";

// A traceback keeps its line numbers. The columns are left out, since they are a large part of the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
const COMPILE = `
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in sorted(Path("/sources").rglob("*.py")):
    name = str(path.relative_to("/sources"))
    # A mod keeps its docstring, which is its description.
    level = 0 if name.startswith(("hadronize/bundled_mods/", "_pyodide/", "pyodide/")) else 2
    compile(path, f"{path}c", name, True, level, PycInvalidationMode.UNCHECKED_HASH)
`;
try {
  pyodide.runPython(COMPILE);
} catch (error) {
  console.error(error.message); // Node would also print the line that threw, which is a megabyte long.
  process.exitCode = 1;
}
