import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentOf, placeOf } from "../../src/unlit/web/static/js/algebra/place.js";
import {
  everyChoice,
  pivotsOf,
  solutionFor,
} from "../../src/unlit/web/static/js/algebra/system.js";
import { demand, equation } from "../../src/unlit/web/static/js/algebra/words.js";

const systemOf = (states, more = {}) => ({
  puzzle: { states, buttons: [{ name: "iron" }, { name: "locked" }, { name: "oak" }], ...more },
  buttonOfColumn: [0, 2],
  unknowns: ["x1", "x2"],
});

test("an address comes back as it was written", () => {
  for (const end of [
    "",
    "/0",
    "/12",
    "/answer",
    "/answer.0.2",
    "/matrix/s0.1.1",
    "/2/a3.0.2-m10.10.4",
  ]) {
    assert.equal(fragmentOf(placeOf(`u1-abcd${end}`)), `u1-abcd${end}`);
  }
  assert.deepEqual(placeOf("u1-abcd/1/a3.0.2").own, [{ kind: "add", row: 3, other: 0, times: 2 }]);
});

test("an address that is cut short or garbled names no place", () => {
  for (const end of ["/x", "/-1", "/1/a3.0", "/1/q1.2.3", "/answer.", "/1/a1.0.1/2"]) {
    assert.equal(placeOf(`u1-abcd${end}`), null);
  }
});

test("a pivot is a leading 1 that is alone in its column", () => {
  const rows = [
    [1, 1, 0, 0],
    [0, 1, 0, 0],
    [0, 0, 2, 1],
    [0, 0, 0, 0],
  ];
  assert.deepEqual(pivotsOf(rows.map((entries) => ({ entries }))), [0, -1, -1, -1]);
});

test("a two-way solution goes the shorter way round", () => {
  const found = { solutions: { presses: [1, 0, 0] }, quiet: [[2, 0, 1]], freeColumns: [1] };
  const system = { ...systemOf(5, { twoWay: true }), ...found };
  const solutions = everyChoice(system).map((free) => solutionFor(system, free));
  assert.deepEqual(solutions, [
    [1, 0, 0],
    [-2, 0, 1],
    [0, 0, 2],
    [2, 0, -2],
    [-1, 0, -1],
  ]);
});

test("a row is said in symbols and in words", () => {
  const row = { entries: [1, 2], change: 1 };
  assert.equal(equation(systemOf(3), row), "x1 + 2·x2 = 1");
  assert.match(
    demand(systemOf(3), row),
    /iron and oak \(counted twice\) must add up to one of 1, 4, 7/,
  );
  assert.match(demand(systemOf(2), { entries: [0, 1], change: 0 }), /leave oak alone/);
  assert.equal(equation(systemOf(2), { entries: [0, 0], change: 1 }), "0 = 1");
});
