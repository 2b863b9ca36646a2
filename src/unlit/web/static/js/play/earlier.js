// Takes over what a release from before logs left in the browser's storage.
//
// It kept a snapshot with the confirmed moves, and a letter for each action that was waiting.

import { isSolved, pressed } from "../presses.js";
import { SNAPSHOT } from "./keeper.js";
import { emptyLog, newId, replay, UNDATED } from "./log.js";

const OLD_SNAPSHOT = "round 1";
const OLD_LETTER = "letter ";
const BAD_INPUT = 400;
/** Its pages knew the modes by name. @type {Record<string, number[]>} */
const OWN_LIGHT = { "lit-only": [1], toggle: [1, 0] };

/**
 * @typedef {object} OldLetter
 * @property {string} token which the records take once
 * @property {number} order the time of the action, in milliseconds
 * @property {string} code
 * @property {number | null} round
 * @property {number | "undo" | "restart"} action
 * @property {boolean} helped
 */

/**
 * @param {Drawer} storage
 * @returns {OldLetter[]}
 */
const oldLetters = (storage) =>
  storage.readAll(OLD_LETTER).sort((one, other) => one.order - other.order);

/**
 * The old snapshot and its letters become a snapshot and a letter of today's.
 * @param {Drawer} storage
 * @param {import("./keeper.js").Keeper} keeper
 */
export function takeOverSnapshot(storage, keeper) {
  /** @type {Omit<Snapshot, "log"> | null} */ const old = storage.read(OLD_SNAPSHOT);
  if (!old) return;
  const { code, puzzle, standing } = old.opening;
  const ownLight = OWN_LIGHT[puzzle.mode] ?? [];
  const fields = { ownLight, stopsAtEnds: puzzle.mode === "bounded" };
  const opening = { ...old.opening, puzzle: { ...fields, ...puzzle }, logs: [] };
  const letters = oldLetters(storage).filter((letter) => letter.code === code && !standing.finish);
  const log = logOf(opening, letters);
  if (letters.length) keeper.post(opening, log);
  storage.write(SNAPSHOT, { opening, log, isTutoring: old.isTutoring });
  for (const { token } of letters) storage.erase(OLD_LETTER + token);
  storage.erase(OLD_SNAPSHOT);
}

/**
 * @param {Opening} opening
 * @param {OldLetter[]} letters
 * @returns {Log}
 */
function logOf({ puzzle, layout, standing }, letters) {
  const log = emptyLog(letters[0]?.round ?? standing.id ?? newId());
  log.actions = standing.presses.map((action) => ({ action, time: UNDATED }));
  log.isWaiting = standing.id === null || letters.length > 0;
  log.isFinished = Boolean(standing.finish);
  if (log.isFinished) log.touched = Date.now() / 1000; // in case the records have lost it
  for (const { action, order, helped } of letters) {
    if (log.isFinished) break;
    log.touched = order / 1000;
    log.actions.push({ action, time: log.touched });
    log.isFinished = isSolved(puzzle, pressed(puzzle, layout, replay(log.actions).moves));
    if (helped) log.helpedAt = log.touched;
  }
  const keepsHelp = standing.assisted && !letters.some(({ action }) => action === "restart");
  log.assisted = (keepsHelp && log.actions.length > 0) || log.helpedAt !== undefined;
  return log;
}

/**
 * Sends the old letters that no snapshot went with. Only the records know what they were made from.
 * @param {Drawer} storage
 * @param {Ask} ask
 */
export async function sendOldLetters(storage, ask) {
  /** By layout, so that what follows a finish starts no other round. @type {Map<string, number>} */
  const rounds = new Map();
  for (const { token, order, code, round: known, action, helped } of oldLetters(storage)) {
    try {
      const resume = rounds.get(code) ?? known;
      const round = (await ask("round/start", { code, resume })).standing.id ?? 0;
      rounds.set(code, round);
      if (!storage.read(OLD_LETTER + token)) continue; // another tab has sent it
      await ask("round/play", { round, token, moves: [action], helped, time: order / 1000 });
    } catch (error) {
      if (Object(error).status !== BAD_INPUT) throw error;
    }
    storage.erase(OLD_LETTER + token);
  }
}
