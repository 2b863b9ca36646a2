// Ready-made rules, each a few taps from a puzzle that games often have.

import { hasLightsAsButtons } from "./rewire.js";

/**
 * @typedef {object} Start
 * @property {string} title
 * @property {string} advice how to get from here to the user's own puzzle
 * @property {number[]} counts the numbers of lights on offer
 * @property {number} usualCount
 * @property {number} [goalState] of every light, where the goal names each light's
 * @property {(count: number) => { form: Form, lights: [string, number][] }} make
 */

export const FLOOR = "floor";

const RING_AT_ITS_MARK = 3;
const PLATE_IN_THE_MIDDLE = 3;

/** @type {Map<string, Start>} */
export const STARTS = new Map([
  [
    "cubes",
    {
      title: "Linked cubes in a row",
      advice:
        "Striking a cube turns it and its neighbours a quarter turn clockwise, and all must face " +
        "the same way. If yours turn other cubes, change the table.",
      counts: [3, 4, 5, 6],
      usualCount: 4,
      make: linkedCubes,
    },
  ],
  [
    "compass",
    {
      title: "Compass of rings",
      advice:
        "A ring has six positions, counted clockwise, and its mark is at 3. For each button, give " +
        "the steps that it turns each ring: + for clockwise, − for the other way.",
      counts: [],
      usualCount: 3,
      goalState: RING_AT_ITS_MARK,
      make: compass,
    },
  ],
  [
    "lock",
    {
      title: "Lock of sliding plates",
      advice:
        "Move each plate one step to the right, and mark what else moves: +1 for the same way, " +
        "−1 for the opposite way. Positions count from 1 at the left, and all must end at 4.",
      counts: [4, 5, 6, 7],
      usualCount: 5,
      goalState: PLATE_IN_THE_MIDDLE,
      make: plateLock,
    },
  ],
  [
    FLOOR,
    {
      title: "A floor that flips as you walk",
      advice:
        "Light the tiles that must still be flipped, or bring a screenshot. Then choose Start " +
        "under the board and tap where you stand, and choose Exit if you must end somewhere.",
      counts: [],
      usualCount: 0,
      make: () => ({ form: { mode: "walk", pattern: "self" }, lights: [] }),
    },
  ],
]);

/**
 * The start that a wiring was made from, as far as its form shows.
 * @param {Form} form
 */
export function startOf(form) {
  /** @param {Form} one */
  const traits = ({ wiring, states, symbols = [], goal, twoWay = false, mode = "free" }) =>
    JSON.stringify([wiring && hasLightsAsButtons(wiring), states, symbols, goal, twoWay, mode]);
  const resizable = [...STARTS].filter(([, { counts }]) => counts.length);
  return resizable.find(
    ([, { make, usualCount }]) => traits(make(usualCount).form) === traits(form),
  )?.[0];
}

/** @param {number} count */
function linkedCubes(count) {
  const lights = numbered("cube", count);
  const buttons = lights.map((name, cube) => ({
    name,
    changes: [cube - 1, cube, cube + 1].filter((other) => other >= 0 && other < count),
  }));
  const symbols = ["↑", "→", "↓", "←"];
  return {
    form: { wiring: { lights, buttons }, states: symbols.length, symbols, goal: "same" },
    lights: [],
  };
}

function compass() {
  const lights = ["outer", "middle", "inner"];
  const buttons = ["A", "B", "C"].map((name) => ({ name, changes: [] }));
  return atGoal({ wiring: { lights, buttons }, states: 6 }, lights, RING_AT_ITS_MARK);
}

/** @param {number} count */
function plateLock(count) {
  const lights = numbered("plate", count);
  const buttons = lights.map((name, plate) => ({ name, changes: [plate] }));
  const symbols = ["1", "2", "3", "4", "5", "6", "7"];
  /** @type {Form} */
  const form = {
    wiring: { lights, buttons },
    states: symbols.length,
    symbols,
    twoWay: true,
    mode: "bounded",
  };
  return atGoal(form, lights, PLATE_IN_THE_MIDDLE);
}

/**
 * Every light starts at the one state that the goal asks of it.
 * @param {Form} form
 * @param {string[]} names
 * @param {number} state
 * @returns {ReturnType<Start["make"]>}
 */
function atGoal(form, names, state) {
  return {
    form: { ...form, goal: "picture", picture: names.map((name) => ({ name, state })) },
    lights: names.map((name) => [name, state]),
  };
}

/**
 * @param {string} word
 * @param {number} count
 */
const numbered = (word, count) =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);
