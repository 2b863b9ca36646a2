import assert from "node:assert/strict";
import { test } from "node:test";
import { isSolved } from "../../src/unlit/web/static/js/presses.js";
import { isDeadEnd, stepTowards, trail, walkRuns } from "../../src/unlit/web/static/js/walks.js";

/** Four cells in a row. */
function corridor(walk, goal = [0, 0, 0, 0]) {
  const lights = ["A1", "B1", "C1", "D1"].map((name, x) => ({ name, x, y: 0 }));
  const steps = lights.map((_, x) =>
    [
      { to: x - 1, direction: "left" },
      { to: x + 1, direction: "right" },
    ].filter(({ to }) => lights[to]),
  );
  const buttons = lights.map((spot, x) => ({ ...spot, changes: [x] }));
  return { lights, buttons, goal, walk: { at: null, exit: null, once: false, steps, ...walk } };
}

test("a walk is said in runs", () => {
  const words = walkRuns(corridor(), null, [1, 2, 3, 2]).map((run) => run.words);
  assert.deepEqual(words, ["start on B1", "right 2", "left 1"]);
});

test("a walk with an exit is solved only there", () => {
  const puzzle = corridor({ at: 0, exit: 1 });
  assert.equal(isSolved(puzzle, [0, 0, 0, 0], []), false);
  assert.equal(isSolved(puzzle, [0, 0, 0, 0], [1]), true);
});

test("plain floor that leads nowhere is a dead end too", () => {
  const puzzle = corridor({ at: 1, once: true }, [0, 0, null, null]);
  assert.equal(isDeadEnd(puzzle, [], false), false);
  assert.equal(isDeadEnd(puzzle, [2], false), true);
  assert.equal(isDeadEnd(corridor({ at: 1 }), [2, 3], false), false);
});

test("the way to an exit over plain floor is no dead end", () => {
  const puzzle = corridor({ at: 0, exit: 3, once: true }, [0, 0, null, null]);
  assert.equal(isDeadEnd(puzzle, [1], true), false);
});

test("a swipe takes the step that it is near, or none", () => {
  assert.equal(stepTowards(corridor(), 1, [30, -10]), 2);
  assert.equal(stepTowards(corridor(), 1, [10, 30]), null);
  assert.equal(stepTowards(corridor(), 0, [-30, 0]), null);
});

test("each visit to a cell has a point of its own within it", () => {
  const points = trail(corridor(), [0, 1, 0, 1, 0, 1, 0]).filter((_, index) => index % 2 === 0);
  assert.equal(new Set(points.map(({ x }) => x)).size, 4);
  assert.ok(points.every(({ x, y }) => Math.abs(x) < 0.4 && Math.abs(y) < 0.4));
});
