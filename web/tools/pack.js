// Makes generated/ from wheels/. The Python runs under Pyodide, whose bytecode the site is to carry.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path += ["/project/web"]
from tools.pack import main
main()
`);
