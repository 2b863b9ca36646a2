// Actions on their way to the records. Each waits in storage until it is confirmed, so a closed tab
// loses none. They go one at a time, so that none overtakes another.

import { callQuietly, Refusal } from "../api.js";
import { forThisCopy } from "../storage.js";

const NO_SUCH_ROUND = 404;
const BAD_INPUT = 400;
const LETTER = "letter ";

/** A change to `Snapshot` or `Opening` needs a new name. */
export const SNAPSHOT = "round 1";

/** The round that was played last, in any tab. @returns {Snapshot | null} */
export const readSnapshot = () => forThisCopy.read(SNAPSHOT);

/** Oldest first. It starts with what earlier visits left. @type {Letter[]} */
const queue = forThisCopy.readAll(LETTER).sort((one, other) => one.order - other.order);
/** @type {Promise<void> | null} */
let sending = null;
/** @type {(letter: Letter, standing: Standing | null) => void} */
let onDelivery = () => {};

/** @param {typeof onDelivery} listener is given no standing if the letter came to nothing */
export function listen(listener) {
  onDelivery = listener;
}

/** @param {string} code of a layout */
export const waitingActions = (code) =>
  queue.filter((letter) => letter.code === code).map((letter) => letter.action);

/** @param {Omit<Letter, "token" | "order">} contents */
export function post(contents) {
  const order = Math.max(Date.now(), (queue.at(-1)?.order ?? 0) + 1);
  const letter = { ...contents, token: newToken(), order };
  queue.push(letter);
  forThisCopy.write(LETTER + letter.token, letter);
  delivered();
}

/** Resolves once the records have every action. */
export async function delivered() {
  while (queue.length) {
    sending ??= sendFirst().finally(() => {
      sending = null;
    });
    await sending;
  }
}

async function sendFirst() {
  const [letter] = queue;
  const done = (/** @type {Standing | null} */ standing) => {
    queue.shift();
    forThisCopy.erase(LETTER + letter.token);
    onDelivery(letter, standing);
  };
  try {
    done(await deliver(letter));
  } catch (error) {
    if (error instanceof Refusal && error.status === BAD_INPUT) done(null);
    throw error;
  }
}

/**
 * @param {Letter} letter
 * @returns {Promise<Standing | null>}
 */
function deliver(letter) {
  const { token, action, helped, code, round: known } = letter;
  return withRound(code, known, async (round) => {
    if (round !== known && !readdress(letter, round)) return null;
    return callQuietly("round/play", {
      round: letter.round ?? round,
      token,
      moves: [action],
      helped,
    });
  });
}

/**
 * Puts a round's id on a letter and on those behind it, before any is sent there. Another tab may
 * have found the same letters in storage, and what it has done with them stands.
 * @param {Letter} first
 * @param {number} round
 * @returns {boolean} whether the first is still to be sent
 */
function readdress(first, round) {
  const old = first.round;
  for (const letter of queue) {
    const stored = forThisCopy.read(LETTER + letter.token);
    if (!stored || letter.code !== first.code || letter.round !== old) continue;
    letter.round = stored.round === old ? round : stored.round;
    forThisCopy.write(LETTER + letter.token, letter);
  }
  return first.round !== old;
}

/**
 * Makes a call about a round, which the records may not hold yet, or may have lost.
 * @template T
 * @param {string} code
 * @param {number | null} round
 * @param {(round: number) => Promise<T>} ask
 */
export async function withRound(code, round, ask) {
  try {
    if (round !== null) return await ask(round);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === NO_SUCH_ROUND)) throw error;
  }
  return ask(await reopen(code, round));
}

/**
 * An engine that was not saving forgets its rounds when it stops. It is told the last one again.
 * @param {string} code
 * @param {number | null} lost
 * @returns {Promise<number>}
 */
async function reopen(code, lost) {
  const known = readSnapshot()?.opening.standing;
  const { id: round, presses } = (await callQuietly("round/start", { code })).standing;
  if (round === null) throw new Error("the records gave no round");
  if (lost !== null && known?.id === lost && !presses.length) {
    const batch = { token: `again ${lost}`, moves: known.presses, helped: known.assisted };
    await callQuietly("round/play", { round, ...batch });
  }
  return round;
}

/** `randomUUID` is missing from pages that come by plain HTTP. */
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
