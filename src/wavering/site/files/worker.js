// Runs the Python app, one request at a time across all tabs, and saves before it answers.

import { Keeping } from "./keeping.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const FILE = "/home/pyodide/wavering.sqlite";
const keeping = new Keeping();
let companion;

const python = (async () => {
  const [pyodide, app] = await Promise.all([loadPyodide(), fetch("app.zip").then((response) => response.arrayBuffer())]);
  pyodide.unpackArchive(app, "zip", { extractDir: "/app" });
  pyodide.runPython("import sys; sys.path.append('/app'); from wavering.site.inside import Companion, warm_up; warming = warm_up()");
  return pyodide;
})();

async function answer({ method, path, body = "" }) {
  const pyodide = await python;
  return navigator.locks.request(`${self.name} store`, async () => {
    const stored = await keeping.newer();
    if (stored || !companion) {
      companion?.close();
      companion = undefined;
      if (stored) pyodide.FS.writeFile(FILE, stored);
      companion = pyodide.globals.get("Companion")(FILE);
    }
    const result = await companion.answer(method, path, body);
    const [status, headers, text] = result.toJs();
    result.destroy();
    if (method === "POST" && status < 400) {
      await keeping.save(pyodide.FS.readFile(FILE)).catch((error) => {
        throw new Error(`That was not saved, and has not happened (${error?.name}). Free some space and try again.`);
      });
    }
    return { status, headers, body: text };
  });
}

// While the players are not tapping, load what their next taps will need, a little at a time.
let idle;
async function warmUp() {
  if ((await python).runPython("next(warming, False)")) idle = setTimeout(warmUp, 20);
}

onmessage = async ({ data, ports: [port] }) => {
  clearTimeout(idle);
  port.postMessage(await answer(data).catch((error) => ({ error: error.message.trim().split("\n").pop() })));
  clearTimeout(idle);
  idle = setTimeout(warmUp, 100);
};
