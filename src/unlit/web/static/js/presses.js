// Shows moves without waiting for the engine, from the wiring that it sent.
//
// A move is a whole number: `n` presses button `n` forward, and `-1 - n` presses it backward.

import { barrier, walkerAt } from "./walks.js";

/** @param {number} button */
export const backward = (button) => -1 - button;

/** @param {number} move */
export const buttonOf = (move) => (move < 0 ? -1 - move : move);

/** @param {number} move */
export const directionOf = (move) => (move < 0 ? -1 : 1);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} solution */
export const moveCount = (solution) => sum(solution.map(Math.abs));

/**
 * Unlike `%`, never negative.
 * @param {number} number
 * @param {number} modulus
 */
export const modulo = (number, modulus) => ((number % modulus) + modulus) % modulus;

/**
 * What a move adds to each light that it changes.
 * @param {Puzzle} puzzle
 * @param {number} move
 */
export function effects(puzzle, move) {
  const { changes, amounts } = puzzle.buttons[buttonOf(move)];
  return changes.map((light, link) => ({
    light,
    amount: (amounts?.[link] ?? 1) * directionOf(move),
  }));
}

/**
 * The lights after some moves.
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 * @param {number[]} moves
 */
export function pressed(puzzle, lights, moves) {
  const after = [...lights];
  for (const move of moves) {
    for (const { light, amount } of effects(puzzle, move)) {
      after[light] = modulo(after[light] + amount, puzzle.states);
    }
  }
  return after;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 */
export function areRight({ goal }, lights) {
  if (!goal) return lights.every((state) => state === lights[0]);
  return lights.every((state, light) => goal[light] === null || goal[light] === state);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 * @param {number[]} made the moves that led to them, which in a walk must end on the exit
 */
export function isSolved(puzzle, lights, made = []) {
  const exit = puzzle.walk?.exit ?? null;
  return areRight(puzzle, lights) && (exit === null || exit === walkerAt(puzzle, made));
}

/**
 * Why a move may not be made now, or null if it may.
 * @param {Puzzle} puzzle
 * @param {Pick<Scene, "lights" | "made" | "firstTurn">} position
 * @param {number} move
 */
export function objection(puzzle, { lights, made = [], firstTurn = 0 }, move) {
  const button = buttonOf(move);
  const { name, isLocked } = puzzle.buttons[button];
  if (isLocked) return `${name} is locked. It changes, but cannot be pressed.`;
  if (move < 0 && !puzzle.twoWay) return `${name} cannot be pressed backward.`;
  if (puzzle.walk) return barrier(puzzle, made, button);
  if (puzzle.stopsAtEnds) {
    const stuck = effects(puzzle, move).find(({ light, amount }) => {
      const state = (lights[light] ?? 0) + amount;
      return state < 0 || state >= puzzle.states;
    });
    return stuck ? `That would take ${puzzle.lights[stuck.light].name} past its end.` : null;
  }
  const turns = puzzle.ownLight;
  const needed = turns[(firstTurn + made.length) % turns.length];
  if (!turns.length || lights[ownLight(puzzle, button)] === needed) return null;
  const look = needed ? "lit" : "dark";
  if (turns.length === 1) return `Only a ${look} cell may be pressed.`;
  return `Lit and dark take turns. Press a ${look} cell now.`;
}

/**
 * The light that has a button's name.
 * @param {Puzzle} puzzle
 * @param {number} button
 */
function ownLight({ lights, buttons, hasOwnButtons }, button) {
  if (!hasOwnButtons) return button;
  return lights.findIndex(({ name }) => name === buttons[button].name);
}

/**
 * What is left of a plan after a move, or null if that move was no part of it.
 * @template {Plan} Kind
 * @param {Kind} plan
 * @param {number} move
 * @returns {Kind | null}
 */
export function followed(plan, move) {
  const { presses, order } = plan;
  const [button, direction] = [buttonOf(move), directionOf(move)];
  if (order ? order[0] !== move : Math.sign(presses[button]) !== direction) return null;
  const left = presses.with(button, presses[button] - direction);
  return { ...plan, presses: left, order: order?.slice(1) };
}

/** @param {Plan} plan */
export const movesOf = ({ presses, order }) =>
  order ??
  presses.flatMap((times, button) =>
    Array(Math.abs(times)).fill(times > 0 ? button : backward(button)),
  );

/**
 * @param {Puzzle} puzzle
 * @param {number[]} moves
 */
export function pressesOf(puzzle, moves) {
  const presses = puzzle.buttons.map(() => 0);
  for (const move of moves) presses[buttonOf(move)] += directionOf(move);
  return presses;
}

/**
 * Presses that still solve the board after any move. A stray one must be taken back, or gone round.
 * @param {Puzzle} puzzle
 * @param {number[]} solution
 * @param {number} move
 */
export function ticked({ states, twoWay }, solution, move) {
  const button = buttonOf(move);
  const forward = modulo(solution[button] - directionOf(move), states);
  const isShorterBackward = twoWay && states - forward < forward;
  return solution.with(button, isShorterBackward ? forward - states : forward);
}
