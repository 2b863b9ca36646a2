// Rows and columns of the matrix, in symbols and in words.

import { isOnOff, symbolOf } from "../board/states.js";

const LIST = new Intl.ListFormat("en-GB");

/** @param {string[]} names */
export const listed = (names) => LIST.format(names);

/** @param {number} times */
export const often = (times) => ["not at all", "once", "twice"][times] ?? `${times} times`;

/**
 * @param {LinearSystem} system
 * @param {number} column
 */
export const buttonName = ({ puzzle, buttonOfColumn }, column) =>
  puzzle.buttons[buttonOfColumn[column]].name;

/**
 * @param {LinearSystem} system
 * @param {number} row of the matrix at the start
 */
export const lightName = ({ puzzle, lightOfRow }, row) => puzzle.lights[lightOfRow[row]].name;

/**
 * The names whose amount is not 0.
 * @param {number[]} amounts
 * @param {(index: number) => string} nameOf
 */
function withAmounts(amounts, nameOf) {
  return amounts.flatMap((amount, index) => {
    if (!amount) return [];
    return amount === 1 ? nameOf(index) : `${nameOf(index)} (counted ${often(amount)})`;
  });
}

/**
 * @param {LinearSystem} system
 * @param {Equation} row
 */
export function equation({ unknowns }, { entries, change }) {
  const terms = entries.flatMap((entry, column) => {
    if (!entry) return [];
    return entry === 1 ? unknowns[column] : `${entry}·${unknowns[column]}`;
  });
  return `${terms.join(" + ") || 0} = ${change}`;
}

/** What the unknowns stand for, unless they are the buttons' names. @param {LinearSystem} system */
export function key(system) {
  const pairs = system.unknowns.map((unknown, column) => [unknown, buttonName(system, column)]);
  if (pairs.every(([unknown, name]) => unknown === name)) return "";
  return `The buttons: ${pairs.map((pair) => pair.join(" is ")).join("; ")}.`;
}

/** Why sums do not come out as usual. @param {LinearSystem} system */
export function arithmetic({ puzzle: { states } }) {
  const sum = `${states - 1} + 1 = 0`.replaceAll(" ", "\u00a0");
  if (states === 2) return `Two flips cancel, so here ${sum}.`;
  return `A light that moves on ${states} times is back where it was, so here ${sum}.`;
}

/**
 * What a row asks of the player.
 * @param {LinearSystem} system
 * @param {Equation} row
 */
export function demand(system, { entries, change }) {
  const { states } = system.puzzle;
  const names = withAmounts(entries, (column) => buttonName(system, column));
  if (!names.length) {
    return change ? "No presses can make that true." : "That is true whatever you press.";
  }
  if (names.length === 1 && entries.includes(1)) {
    return `In words: ${change ? `press ${names[0]} ${often(change)}` : `leave ${names[0]} alone`}.`;
  }
  if (states === 2) {
    return `In words: of the buttons ${listed(names)}, press ${change ? "an odd number" : "an even number, or none"}.`;
  }
  const totals = [0, 1, 2].map((rounds) => change + rounds * states).join(", ");
  return `In words: the presses of the buttons ${listed(names)} must add up to one of ${totals} and so on.`;
}

/**
 * Which lights a row speaks of.
 * @param {LinearSystem} system
 * @param {Equation} row
 */
export function origin(system, { weights }) {
  const names = withAmounts(weights, (row) => lightName(system, row));
  if (names.length === 1) return `It is the equation of the light ${names[0]}.`;
  return `It is the sum of the equations of the lights ${listed(names)}.`;
}

/**
 * Where the last entry of a light's row comes from.
 * @param {LinearSystem} system
 * @param {number} row of the matrix at the start
 */
export function need(system, row) {
  const { puzzle, lights, target, lightOfRow, rows } = system;
  const [now, wanted] = [lights, target].map((states) => {
    const state = states[lightOfRow[row]];
    return isOnOff(puzzle) ? ["dark", "lit"][state] : `at ${symbolOf(puzzle, state)}`;
  });
  const start = `The light ${lightName(system, row)} is ${now}`;
  const { change } = rows[row];
  if (!change) return `${start} and must end so, so its row ends in 0.`;
  const needed = puzzle.states === 2 ? "a flip" : `to move on by ${change}`;
  return `${start} and must end ${wanted}. It needs ${needed}, so its row ends in ${change}.`;
}

/**
 * Where a button's column comes from.
 * @param {LinearSystem} system
 * @param {number} column
 */
export function effect(system, column) {
  const { puzzle, rows, unknowns } = system;
  const name = buttonName(system, column);
  const start = `The button ${name}${unknowns[column] === name ? "" : `, here ${unknowns[column]},`}`;
  const amounts = rows.map(({ entries }) => entries[column]);
  const changed = amounts.flatMap((amount, row) => (amount ? [row] : []));
  if (!changed.length) return `${start} changes no light that matters, so its column is all zeros.`;
  if (amounts.some((amount) => amount > 1)) {
    const parts = changed.map((row) => `${amounts[row]} to ${lightName(system, row)}`);
    return `${start} adds ${listed(parts)}. Its column has those numbers in their rows.`;
  }
  const names = listed(changed.map((row) => lightName(system, row)));
  const where = changed.length > 1 ? "their rows" : "that row";
  return `${start} ${puzzle.states === 2 ? "flips" : "adds 1 to"} ${names}, so its column has a 1 in ${where}.`;
}

/**
 * @param {LinearSystem} system
 * @param {number[]} presses for each button, and negative for backward ones
 */
export function pressList({ puzzle }, presses) {
  const names = presses.flatMap((times, button) => {
    if (!times) return [];
    const parts = [
      puzzle.buttons[button].name,
      times < 0 && "backward",
      Math.abs(times) > 1 && often(Math.abs(times)),
    ];
    return parts.filter(Boolean).join(" ");
  });
  return listed(names);
}
