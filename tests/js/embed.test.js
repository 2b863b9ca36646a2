import assert from "node:assert/strict";
import { test } from "node:test";
import { wayOn } from "../../src/unlit/web/static/js/embed/hints.js";

// Three buttons, of which the first does what the other two do together.
const puzzle = { states: 2, twoWay: false, buttons: [{}, {}, {}] };
const all = { patterns: [[1, 1, 1]], orders: [2], are_all: true };
const none = { patterns: [], orders: [], are_all: false };

test("a hint takes a detour where that is shorter than taking a stray press back", () => {
  const { presses, minimal } = wayOn({ puzzle, detours: all }, [0], [1]);
  assert.deepEqual([presses, minimal], [[0, 0, 1], true]);
});

test("without every detour, a hint is called shortest only while it makes par", () => {
  const kind = { puzzle, detours: none };
  assert.equal(wayOn(kind, [0], []).minimal, true);
  assert.equal(wayOn(kind, [0], [1]).minimal, false);
});

test("where order matters, a hint leads back to the stored solution", () => {
  const { order, undos } = wayOn({ puzzle, detours: null }, [0, 1, 2], [0, 2, 2]);
  assert.deepEqual([order, undos], [[1, 2], 2]);
});
