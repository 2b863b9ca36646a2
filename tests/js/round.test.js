import assert from "node:assert/strict";
import { test } from "node:test";
import { Round } from "../../src/unlit/web/static/js/play/round.js";

/** Three lights, each with a button of its own, and no records. */
const opening = (standing = {}) => ({
  code: "three",
  layout: [1, 1, 0],
  puzzle: {
    states: 2,
    goal: [0, 0, 0],
    buttons: [0, 1, 2].map((light) => ({ changes: [light] })),
  },
  standing: { id: null, assistedUntil: null, ...standing },
  logs: [],
});

function played(round, ...actions) {
  for (const action of actions) round.make(action);
  return round;
}

const secondTab = (round) => new Round(round.opening, round.log);

test("a round is begun, played and finished with no engine", () => {
  const round = played(new Round(opening()), 2, "undo", 0, 1, "undo");
  assert.deepEqual([round.moves, round.isOver, round.isAssisted], [[0, 1], true, false]);
  const next = round.again();
  assert.notEqual(next.id, round.id);
  assert.deepEqual([next.moves, next.isOver, next.branches], [[], false, []]);
});

test("redo holds what undo and restart took back, until another move is made", () => {
  const round = played(new Round(opening()), 0, 2, 2, "undo", "restart");
  assert.deepEqual(round.undone, [2, 2, 0]);
  assert.deepEqual(played(round, 0).undone, [2, 2]);
  assert.deepEqual(played(round, 1).undone, []);
});

test("a log that continues this one becomes the round", () => {
  const round = played(new Round(opening()), 0);
  round.hear(played(secondTab(round), 2).logs);
  assert.deepEqual([round.moves, round.branches], [[0, 2], []]);
});

test("where logs part, the one pressed last is the round, and the other is offered", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1000 });
  const round = played(new Round(opening()), 2);
  const other = secondTab(round);
  played(round, 0);
  t.mock.timers.tick(1);
  round.hear(played(other, 1).logs);
  assert.deepEqual(round.moves, [2, 1]);
  round.choose(round.branches[0]);
  other.hear(round.logs);
  for (const tab of [round, other]) {
    assert.deepEqual([tab.moves, tab.branches.length], [[2, 0], 1]);
  }
});

test("a press counts as the last one though another device's clock runs ahead", () => {
  const round = played(new Round(opening()), 2);
  const ahead = played(secondTab(round), 1).log;
  played(round, 0);
  round.hear([{ ...ahead, touched: ahead.touched + 600 }]);
  round.choose(round.branches[0]);
  played(round, 0).hear([]);
  assert.deepEqual(round.moves, [2, 0, 0]);
});

test("a finish stays on the screen, whatever another tab goes on with", () => {
  const round = played(new Round(opening()), 0);
  const other = secondTab(round);
  played(round, 1).hear(played(other, 2).logs);
  assert.deepEqual([round.isOver, round.branches.length], [true, 1]);
  assert.deepEqual(round.again().moves, []);
});

test("after the 24 hours, neither undo nor restart lets redo make helped moves clean", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1000 });
  const [undone, restarted] = ["undo", "restart"].map((action) =>
    played(new Round(opening({ assistedUntil: 60 })), 0, action),
  );
  t.mock.timers.tick(60_000);
  assert.equal(played(undone, 0, 1).isAssisted, true);
  assert.deepEqual(restarted.undone, []);
  assert.equal(played(restarted, 0, 1).isAssisted, false);
});
