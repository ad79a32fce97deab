// Puts a .pyc beside each .py in a folder, by Pyodide's own Python.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in sorted(Path("/sources").rglob("*.py")):
    name = str(path.relative_to("/sources"))
    # A mod keeps its docstring, which is its description.
    level = 0 if name.startswith(("hadronize/bundled_mods/", "_pyodide/", "pyodide/")) else 2
    compile(path, f"{path}c", name, True, level, PycInvalidationMode.UNCHECKED_HASH)
`);
