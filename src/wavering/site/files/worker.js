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

async function catchUp(pyodide) {
  const stored = await keeping.newer();
  if (companion && !stored) return;
  companion?.close();
  companion = undefined;
  if (stored) pyodide.FS.writeFile(FILE, stored);
  companion = pyodide.globals.get("Companion")(FILE);
}

async function ask(method, path, body) {
  const result = await companion.answer(method, path, body);
  const [status, headers, text] = result.toJs();
  result.destroy();
  return { status, headers, body: text };
}

async function answer({ method, path, body = "" }) {
  const pyodide = await python;
  const atTheStore = (work) => navigator.locks.request(`${self.name} store`, () => catchUp(pyodide).then(work));
  // A long calculation only reads, so it gives the store back before it starts.
  if (method === "ASIDE") return atTheStore().then(() => ask("GET", path, body));
  return atTheStore(async () => {
    const response = await ask(method, path, body);
    if (method === "POST" && response.status < 400) {
      await keeping.save(pyodide.FS.readFile(FILE)).catch((error) => {
        throw new Error(`That was not saved, and has not happened (${error?.name}). Free some space and try again.`);
      });
    }
    return response;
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
