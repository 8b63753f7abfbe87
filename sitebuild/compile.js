// Runs packing.py in the pinned Pyodide: byte-code suits only the Python that made it.
import { loadPyodide } from "pyodide";

// Without the columns of each instruction, byte-code is a quarter smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/stage", process.argv[2]);
try {
  pyodide.runPython("import runpy; runpy.run_path('/stage/packing.py', run_name='__main__')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
