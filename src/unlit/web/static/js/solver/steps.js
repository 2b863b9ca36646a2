// Moves in words, with each run of one move as a single step.

import { buttonOf } from "../presses.js";
import { walkerAt, walkRuns } from "../walks.js";
import { amountOf } from "./rewire.js";

/** @typedef {{ move: number, times: number }} Run */

/** @param {number[]} moves */
export function runsOf(moves) {
  /** @type {Run[]} */ const runs = [];
  for (const move of moves) {
    const last = runs.at(-1);
    if (last?.move === move) last.times += 1;
    else runs.push({ move, times: 1 });
  }
  return runs;
}

/**
 * Each is one thing to do: a run of one move, or in a walk a run in one direction.
 * @param {Puzzle} puzzle
 * @param {number[]} made the moves before these
 * @param {number[]} moves
 * @returns {{ times: number, words: string }[]}
 */
export function stepsOf(puzzle, made, moves) {
  if (!puzzle.walk) {
    return runsOf(moves).map((run) => ({ times: run.times, words: stepWords(puzzle, run) }));
  }
  const runs = walkRuns(puzzle, walkerAt(puzzle, made), moves);
  return runs.map(({ cells, words }) => ({ times: cells.length, words }));
}

/**
 * As in "B2", "B2 ×3" or "plate 3 left, 4 times".
 * @param {Puzzle} puzzle
 * @param {Run} run
 */
export function stepWords(puzzle, { move, times }) {
  const { name } = puzzle.buttons[buttonOf(move)];
  if (!puzzle.twoWay || (puzzle.states === 2 && !puzzle.stopsAtEnds)) {
    return times > 1 ? `${name} ×${times}` : name;
  }
  const words = `${name} ${direction(puzzle, move)}`;
  return times > 1 ? `${words}, ${times} times` : words;
}

/**
 * A slider that is its own button goes the way that it is seen to go.
 * @param {Puzzle} puzzle
 * @param {number} move
 */
function direction(puzzle, move) {
  const button = buttonOf(move);
  const isForward = move === button;
  const isSlider = puzzle.stopsAtEnds && !puzzle.hasOwnButtons && !puzzle.isGrid;
  const slide = isSlider ? amountOf(puzzle.buttons[button], button) : 0;
  if (!slide) return isForward ? "forward" : "back";
  const forwardIsRight = slide > 0;
  return isForward === forwardIsRight ? "right" : "left";
}
