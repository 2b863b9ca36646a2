// Shows presses without waiting for the server, from the wiring that it sent.

/**
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 * @param {number[]} presses
 */
export function pressed(puzzle, lights, presses) {
  const after = [...lights];
  for (const button of presses) {
    for (const light of puzzle.buttons[button].changes) {
      after[light] = (after[light] + 1) % puzzle.states;
    }
  }
  return after;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 */
export const isSolved = (puzzle, lights) =>
  lights.every((state, light) => state === (puzzle.goal ? puzzle.goal[light] : lights[0]));

/**
 * What is left of a solution after one press. A press off it must be gone round.
 * @param {Puzzle} puzzle
 * @param {number[]} solution
 * @param {number} button
 */
export const ticked = (puzzle, solution, button) =>
  solution.with(button, (solution[button] + puzzle.states - 1) % puzzle.states);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
