// The site's engine: runs the app's calls in Pyodide, off the page's thread.
//
// A call is a Python generator. Calls take turns, a step each, so a long search holds up a press
// by one step at most. A step's reply is sent only after what it wrote has been saved.
// Every call is safe to repeat, so one that cannot go on is simply begun again.

import { download, tell } from "./downloads.js";
import { RECORDS_PATH, Records } from "./records.js";
import { startPython } from "./runtime.js";
import { Snapshot } from "./snapshot.js";

/**
 * @typedef {object} Call
 * @property {number} id
 * @property {string} name
 * @property {string} request
 * @property {"new" | "running" | "waiting" | "cancelled"} state
 * @property {number} steps how many it has had
 */

/** @type {Map<number, Call>} */
const calls = new Map();
let wake = () => {};
/** @type {Promise<void> | null} */
let extras = null;

addEventListener("message", (event) => {
  /** @type {ToWorker} */
  const message = event.data;
  if (message.kind === "start") {
    const snapshot = new Snapshot(message.settings.storage);
    run(message.settings, snapshot).catch(async (error) => {
      await snapshot.discard(); // in case that is the cause, which a reload would not mend
      tell({ kind: "failed", reason: error.message });
    });
  } else if (message.kind === "call") {
    const { id, name, request } = message;
    calls.set(id, { id, name, request, state: "new", steps: 0 });
  } else {
    const call = calls.get(message.id);
    if (call) call.state = "cancelled";
  }
  wake();
});

/**
 * @param {EngineSettings} settings
 * @param {Snapshot} snapshot
 */
async function run(settings, snapshot) {
  const [{ pyodide, module }, packs] = await Promise.all([
    startPython(settings, snapshot),
    download(new URL("packs.json", import.meta.url).href),
  ]);
  const records = new Records(pyodide.FS, settings.storage, () => snapshot.discard());
  await records.refresh();
  const python = module.Worker(RECORDS_PATH, new TextDecoder().decode(packs));
  if (settings.storage !== settings.path) {
    // Before its storage had a name, the site kept its records under its path.
    const moving = records.takeFrom(settings.path, (file) => python.merge(pyodide.toPy(file)));
    await moving.catch(console.warn); // they stay where they are, until the next start
  }
  tell({ kind: "ready" });

  for (;;) {
    if (!nextCall()) snapshot.store();
    while (!nextCall()) await new Promise((resolve) => (wake = () => resolve(null)));
    if (await records.refresh()) python.reopen_records();
    const call = nextCall();
    if (!call) continue;
    try {
      await step(call, python, records);
    } catch (error) {
      if (Object(error).type !== "NeedsExtras") {
        console.error(error);
        return tell({ kind: "crashed", id: call.id });
      }
      waitForExtras(call, pyodide, python);
    }
    // Refused storage fails without a pause, in which a cancellation or a press could arrive.
    if (call.steps > 1 && calls.has(call.id)) await new Promise((resolve) => setTimeout(resolve));
  }
}

/** The call that has had the fewest turns, and of those the oldest. */
function nextCall() {
  const able = [...calls.values()].filter((call) => call.state !== "waiting");
  return able.sort((one, other) => one.steps - other.steps).at(0);
}

/**
 * @param {Call} call
 * @param {PythonWorker} python
 * @param {Records} records
 */
async function step(call, python, records) {
  const { id } = call;
  if (call.state === "cancelled") {
    calls.delete(id);
    return python.close(id);
  }
  if (call.state === "new") python.begin(id, call.name, call.request);
  call.state = "running";
  call.steps += 1;
  const line = python.step(id);

  if (!(await records.save())) {
    if (call.state === "running") call.state = "new";
  } else if (line === undefined) {
    calls.delete(id);
    python.close(id);
    tell({ kind: "done", id });
  } else {
    tell({ kind: "line", id, line });
  }
}

/**
 * For a call that imports a module from outside the first download. The others go on meanwhile.
 * @param {Call} call
 * @param {Pyodide} pyodide
 * @param {PythonWorker} python
 */
async function waitForExtras(call, pyodide, python) {
  call.state = "waiting";
  extras ??= download(new URL("extras.zip", import.meta.url).href).then((archive) => {
    python.add_extras(pyodide.toPy(archive));
  });
  try {
    await extras;
  } catch (error) {
    return tell({ kind: "failed", reason: Object(error).message });
  }
  if (call.state === "waiting") call.state = "new";
  wake();
}
