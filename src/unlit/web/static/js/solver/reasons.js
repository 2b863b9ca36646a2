// What to say when there is no solution to show, or no proof that it is the shortest.

import { element, sentence, typeset } from "../dom.js";

const MOST_NAMED = 24;

/**
 * The likeliest remedy comes first, since a phone shows only the first lines.
 * @param {Puzzle} puzzle
 * @param {Found} found
 * @param {SolverState} state
 */
export function impossibleWords(puzzle, found, { moves, brought }) {
  const { reason = "", proof, slips } = found;
  const why = proof ? `Look at the diamonds. ${reason}` : sentence(reason);
  if (moves?.length && !proof) return [why, "Undo goes back a move."];
  if (moves) return [why, "Choose Edit to correct the board."];
  if (!slips) return [why, "Check the lights and the rules against your puzzle."];
  const misreadings = brought?.picture ? pictureWords(puzzle, found, brought.picture.doubts) : [];
  return [...misreadings, slipWords(puzzle, slips), why];
}

/**
 * @param {Puzzle} puzzle
 * @param {Found} found
 * @param {string[]} doubts
 */
function pictureWords({ lights }, { slips, isSwapSolvable }, doubts) {
  const suspects = lights
    .filter(({ name }, light) => doubts.includes(name) && slips?.[light].length)
    .map(({ name }) => name);
  const words = [];
  if (suspects.length) {
    const cells = listed(suspects);
    words.push(`Check ${cells} first: unclear in the picture, and one change there is enough.`);
  }
  if (isSwapSolvable) words.push("With lit and dark swapped, it would be solvable.");
  return words;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} slips
 */
function slipWords({ lights, states, symbols }, slips) {
  const edits = lights.flatMap(({ name }, light) => {
    if (!slips[light].length) return [];
    const wanted = slips[light].map((state) => symbols?.[state] ?? state);
    return [states > 2 ? `${name} to ${wanted.join(" or ")}` : name];
  });
  if (!edits.length) {
    return "No change of a single light makes it solvable, so check the rules too.";
  }
  const remedy = "Changing any one light with a dashed outline makes it solvable";
  return `A slip in copying? ${remedy}: ${listed(edits)}.`;
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} wrong the lights that the closest presses leave wrong
 */
export function wrongWords({ lights }, wrong) {
  const names = listed(wrong.map((light) => lights[light].name));
  return `The goal cannot be reached. A dashed outline marks what stays wrong: ${names}.`;
}

/** The rules that a verdict is for, and any pattern that it rests on. @param {Derived} derived */
export function rulesWords({ inForce = "", learnt }) {
  return learnt?.basis ? `${typeset(inForce)} ${sentence(learnt.basis)}` : typeset(inForce);
}

/** @param {Found} found */
export function commandLineWords({ isPlainPython, wrong }) {
  const limit = isPlainPython
    ? "This page searches in plain Python, which is too slow to prove some boards. " +
      "The command line has a compiled search:"
    : "The search on this page has reached its limit. The command line can go on:";
  const command = `unlit solve FILE ${wrong ? "--closest " : ""}--time-limit 0`;
  const code = element("code", {}, command);
  return element("p", {}, `${limit} save the puzzle as a file, then run `, code, ".");
}

/** @param {string[]} names */
export function listed(names) {
  const first = names.slice(0, MOST_NAMED).join(", ");
  return names.length > MOST_NAMED ? `${first} and more` : first;
}
