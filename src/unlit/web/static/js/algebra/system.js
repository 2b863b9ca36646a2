// Looks things up in the system that the engine sent. The steps and their results are Python's.

import { modulo } from "../presses.js";

/**
 * @param {LinearSystem} system
 * @param {number} count of steps
 */
export function rowsAfter(system, count) {
  const rows = [...system.rows];
  for (const { step, result } of system.steps.slice(0, count)) {
    if (step.kind === "swap") rows[step.other] = rows[step.row];
    rows[step.row] = result;
  }
  return rows;
}

/** The first column that is not 0, or -1. @param {Equation} row */
export const leadOf = ({ entries }) => entries.findIndex(Boolean);

/**
 * For each row, the column of its pivot, or -1 if it has none yet.
 * @param {Equation[]} rows
 */
export function pivotsOf(rows) {
  return rows.map((row) => {
    const lead = leadOf(row);
    const isAlone = rows.filter(({ entries }) => entries[lead]).length === 1;
    return isAlone && row.entries[lead] === 1 ? lead : -1;
  });
}

/**
 * A row's entries for every button of the board, since a locked one has no column.
 * @param {LinearSystem} system
 * @param {Equation} row
 */
export const onButtons = ({ puzzle, buttonOfColumn }, { entries }) =>
  puzzle.buttons.map((_, button) => entries[buttonOfColumn.indexOf(button)] ?? 0);

/**
 * A row's weights for every light of the board, since one that does not matter has no row.
 * @param {LinearSystem} system
 * @param {Equation} row
 */
export const onLights = ({ puzzle, lightOfRow }, { weights }) =>
  puzzle.lights.map((_, light) => weights[lightOfRow.indexOf(light)] ?? 0);

/** @param {LinearSystem} system */
export const freeButtons = ({ freeColumns, buttonOfColumn }) =>
  freeColumns.map((column) => buttonOfColumn[column]);

/**
 * The solution with the free buttons pressed so often. A two-way button goes the shorter way.
 * @param {LinearSystem} system
 * @param {number[]} free
 */
export function solutionFor({ puzzle: { states, twoWay }, solutions, quiet }, free) {
  return (solutions?.presses ?? []).map((times, button) => {
    const added = quiet.reduce((sum, pattern, n) => sum + (free[n] ?? 0) * pattern[button], 0);
    const forward = (times + added) % states;
    return twoWay && states - forward < forward ? forward - states : forward;
  });
}

/** The choice for the free buttons that gives the engine's best. @param {LinearSystem} system */
export const bestChoice = (system) =>
  freeButtons(system).map((button) =>
    modulo(system.solutions?.best[button] ?? 0, system.puzzle.states),
  );

/** Every choice for the free buttons. @param {LinearSystem} system */
export function everyChoice({ puzzle: { states }, freeColumns }) {
  return Array.from({ length: states ** freeColumns.length }, (_, number) =>
    freeColumns.map((_, n) => Math.floor(number / states ** n) % states),
  );
}
