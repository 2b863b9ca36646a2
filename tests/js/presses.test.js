import assert from "node:assert/strict";
import { test } from "node:test";
import { backward, followed, movesOf, ticked } from "../../src/unlit/web/static/js/presses.js";

test("presses in any order are ticked off one by one", () => {
  const plan = { presses: [2, 0, -1] };
  assert.deepEqual(movesOf(plan), [0, 0, backward(2)]);
  assert.deepEqual(movesOf(followed(plan, backward(2))), [0, 0]);
  assert.deepEqual(movesOf(followed(followed(plan, 0), 0)), [backward(2)]);
});

test("a move that is no part of a plan ends it", () => {
  for (const stray of [1, 2, backward(0)]) {
    assert.equal(followed({ presses: [2, 0, -1] }, stray), null);
  }
});

test("where order matters, only the first move is next", () => {
  const plan = { presses: [1, 1], order: [1, 0], minimal: true };
  assert.equal(followed(plan, 0), null);
  assert.deepEqual(followed(plan, 1), { presses: [1, 0], order: [0], minimal: true });
});

test("a stray press is gone round, or taken back where that is shorter", () => {
  assert.deepEqual(ticked({ states: 5, twoWay: false }, [0], 0), [4]);
  assert.deepEqual(ticked({ states: 5, twoWay: true }, [0], 0), [-1]);
});
