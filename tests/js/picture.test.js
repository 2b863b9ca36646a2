// What the picture panel asks, and the board that it then gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  firstView,
  questionOf,
  readingOf,
  restated,
  withNextLook,
  withSight,
} from "../../src/unlit/web/static/js/picture/views.js";

function sightOf(cells, unclear = []) {
  const looks = [...new Set(cells)].sort();
  return { colours: looks, columns: 2, cells, doubts: unclear, unclear, template: { looks } };
}

const viewOf = (sight, states = 2) => withSight(firstView(null, states), sight);

test("there is no reading until each question is answered", () => {
  let view = { ...viewOf(sightOf([0, 1, 1, 0], ["B2"])), warning: "it is a guess" };
  const answers = { grid: { warning: "" }, lit: { meanings: [1, 0] }, cells: { isChecked: true } };
  for (const [question, answer] of Object.entries(answers)) {
    assert.deepEqual([questionOf(view), readingOf(view)], [question, null]);
    view = { ...view, ...answer };
  }
  assert.equal(readingOf(view).rows, "10/01");
});

test("looks that are not a lit and a dark one are numbered by the user", () => {
  assert.equal(questionOf(viewOf(sightOf([0, 1, 2, 0]))), "looks");
  assert.equal(questionOf(viewOf(sightOf([0, 1, 1, 0]), 3)), "looks");
});

test("two looks may be one state, and one may be a missing cell", () => {
  const view = { ...viewOf(sightOf([0, 1, 2, 3])), meanings: [0, 1, 1, null] };
  const { rows, states, template } = readingOf(view);
  assert.deepEqual([rows, states], ["01/1_", 2]);
  assert.deepEqual(template, { looks: [0, 1, 1, null], holes: ["B2"], states: 2 });
});

test("a settled cell outlasts new meanings and a reading of the same cells", () => {
  const sight = sightOf([0, 1, 1, 0], ["B2"]);
  const view = { ...withNextLook({ ...viewOf(sight), meanings: [0, 1] }, 3), isChecked: true };
  assert.equal(readingOf(withSight(view, { ...sight })).rows, "01/11");
  assert.equal(readingOf({ ...view, meanings: [1, 0] }).rows, "10/00");
  assert.equal(questionOf(withSight(view, sightOf([1, 1, 1, 0], ["B2"]))), "cells");
});

test("each state follows its colour, and one that is not seen takes the place left", () => {
  const view = { ...viewOf(sightOf([0, 1, 1, 0]), 3), meanings: [0, 1] };
  assert.deepEqual(restated(view, [2, 0]), [2, 0, 1]);
});
