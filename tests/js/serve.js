// Runs the solver's functions for the tests in Python: a call on each line in, its result out.

import { createInterface } from "node:readline";
import * as learning from "../../src/unlit/web/static/js/solver/learning.js";
import * as links from "../../src/unlit/web/static/js/solver/links.js";
import * as state from "../../src/unlit/web/static/js/solver/state.js";

const functions = { ...state, ...learning, ...links };
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(functions[name](...given) ?? null)}\n`);
}
