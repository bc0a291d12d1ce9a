// Awaits a Python script's main() under Pyodide, with a folder of packages on its path.
import { readFileSync } from "node:fs";
import { loadPyodide } from "../../js/node_modules/pyodide/pyodide.mjs";

const [site, script] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/site", site);
pyodide.runPython("import sys; sys.path.insert(0, '/site')");
await pyodide.runPythonAsync(`${readFileSync(script, "utf8")}\nawait main()`);
process.exit();
