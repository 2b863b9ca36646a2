// The way on from a position, from the solution and the detours that Python put in the embed.

import { modulo, moveCount, pressesOf } from "../presses.js";

/**
 * @param {EmbeddedKind} kind
 * @param {number[]} solution a shortest one from the start
 * @param {number[]} moves made since the start
 * @returns {Hint} whose undos lead back to that solution, where there are no detours
 */
export function wayOn({ puzzle, detours }, solution, moves) {
  if (!detours) {
    const parting = moves.findIndex((move, index) => move !== solution[index]);
    const shared = parting < 0 ? moves.length : parting;
    const order = solution.slice(shared);
    return {
      presses: pressesOf(puzzle, order),
      order,
      minimal: true,
      undos: moves.length - shared,
    };
  }
  const made = pressesOf(puzzle, moves);
  const left = pressesOf(puzzle, solution).map((times, button) => times - made[button]);
  const presses = fewest(puzzle, left, detours, 0);
  const makesPar = moves.length + moveCount(presses) === solution.length;
  return { presses, order: null, minimal: detours.are_all || makesPar, undos: 0 };
}

/**
 * The best of some presses plus multiples of the detours from `index` on.
 * @param {Puzzle} puzzle
 * @param {number[]} presses
 * @param {Detours} detours
 * @param {number} index
 * @returns {number[]}
 */
function fewest(puzzle, presses, detours, index) {
  const { states, twoWay } = puzzle;
  const pattern = detours.patterns[index];
  if (!pattern) {
    const forward = presses.map((times) => modulo(times, states));
    return forward.map((times) => (twoWay && 2 * times > states ? times - states : times));
  }
  const bests = Array.from({ length: detours.orders[index] }, (_, multiple) => {
    const other = presses.map((times, button) => times + multiple * pattern[button]);
    return fewest(puzzle, other, detours, index + 1);
  });
  return bests.reduce((best, other) => (moveCount(other) < moveCount(best) ? other : best));
}
