// What to say about tries.

import { counted, sentence } from "../dom.js";
import { modulo } from "../presses.js";
import { listed } from "./reasons.js";

/**
 * What a forward press adds to each light that a try changed, from 1 to the last state.
 * @param {PageTry} made
 * @param {Puzzle} puzzle
 */
export function changesIn({ before, after, isBackward }, { states }) {
  return after.flatMap((state, light) => {
    const amount = modulo((state - before[light]) * (isBackward ? -1 : 1), states);
    return amount ? [{ light, amount }] : [];
  });
}

/**
 * Which switch to try, and why.
 * @param {Draft} draft
 * @param {Learnt | undefined} learnt
 * @param {boolean} isCopying whether the lights have still to be set as they are in the game
 * @param {boolean} hasPicture whether a screenshot can show what changed
 */
export function questionWords({ press, corrects, isPredicted }, learnt, isCopying, hasPicture) {
  if (isCopying && hasPicture) {
    return `Describe your game here. Then press ${press} in it, and give another screenshot.`;
  }
  if (isCopying) return `Copy your game's lights, and describe it here. Then press ${press} in it.`;
  if (corrects !== undefined) return `Set the lights as they were after try ${corrects + 1}.`;
  if (!press) return "Check the board against your game as it is now, and put right any light.";
  if (isPredicted)
    return `This is what ${press} should have done. Set the lights as they really are.`;
  const task = `Then ${hasPicture ? "give a screenshot, or " : ""}tap the lights that changed.`;
  const unknown = learnt?.unknown;
  if (press !== unknown?.tryNext) return `Set the lights as your game shows them after ${press}.`;
  if (!learnt?.learning.tries.length) return `Tap the lights that ${press} changed.`;
  if (unknown.patterns) {
    return `${unknown.patterns} patterns fit, and ${press} tells them apart. Press ${press}. ${task}`;
  }
  const left = counted(unknown.untried.length, "switch is", "switches are");
  const why = learnt.basis ? `${sentence(learnt.basis)} ` : "";
  return `${why}${left} still untried. Press ${press}. ${task}`;
}

/**
 * @param {PageTry[]} tries
 * @param {Conflict} conflict
 */
export function conflictWords(tries, { tries: [one, other], lights }) {
  return (
    `Tries ${one + 1} and ${other + 1} both press ${tries[one].press}, but disagree about ` +
    `${listed(lights)}. Correct or drop one. If both are right, your puzzle may not be of the ` +
    "Lights Out family, in which a switch always does the same."
  );
}

/**
 * @param {PageTry} made
 * @param {number} index
 * @param {Puzzle} puzzle
 */
export function tryWords(made, index, puzzle) {
  const changes = changesIn(made, puzzle).map(({ light, amount }) => {
    const { name } = puzzle.lights[light];
    if (puzzle.states === 2) return name;
    return amount > puzzle.states / 2 ? `${name} −${puzzle.states - amount}` : `${name} +${amount}`;
  });
  return `${index + 1}. ${made.press} changes ${listed(changes) || "nothing"}`;
}
