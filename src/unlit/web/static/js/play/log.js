// A round is a log: the actions made on a layout, in order, each with its time in seconds.
//
// An action was made from the position that the actions before it lead to, and is never applied to
// any other. So a round that went two ways has two logs with one id. `game/log.py` is the records'
// half of this, and it alone knows how to match rounds from before there were ids.

/** The time of a move from before rounds had logs. */
export const UNDATED = 0;

/** 52 random bits. `randomUUID` is missing from pages that come by plain HTTP. */
export function newId() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 12) * 2 ** 32 + low;
}

/**
 * @param {number} round
 * @returns {Log}
 */
export const emptyLog = (round) => ({
  round,
  actions: [],
  assisted: false,
  touched: 0,
  isFinished: false,
  finish: null,
});

/**
 * The moves on the board, and those that Redo would make, the next one last.
 * @param {LoggedAction[]} actions
 */
export function replay(actions) {
  /** @type {number[]} */ let moves = [];
  /** @type {number[]} */ let undone = [];
  for (const { action } of actions) {
    if (typeof action === "number") {
      if (undone.pop() !== action) undone = [];
      moves.push(action);
    } else if (action === "undo") {
      undone.push(...moves.splice(-1));
    } else if (action !== "choose") {
      undone = action === "restart" ? undone.concat(moves.reverse()) : [];
      moves = [];
    }
  }
  return { moves, undone };
}

/**
 * Whether `log` holds all that `earlier` does.
 * @param {Log} log
 * @param {Log} earlier
 */
export function continues(log, earlier) {
  if (log.round !== earlier.round || log.actions.length < earlier.actions.length) return false;
  return earlier.actions.every(({ action, time }, number) => {
    const other = log.actions[number];
    const isSameTime = time === other.time || time === UNDATED || other.time === UNDATED;
    return action === other.action && isSameTime;
  });
}

/**
 * Where one log continues another, only it is left. Of two that are the same, the first is.
 * @param {Log[]} logs of one layout
 */
export function merged(logs) {
  /** @type {Log[]} */ const kept = [];
  for (const log of logs.toSorted((one, other) => other.actions.length - one.actions.length)) {
    if (!kept.some((other) => continues(other, log))) kept.push(log);
  }
  return kept;
}

/**
 * The log to show in place of an unfinished one: of its round's logs and the other rounds that are
 * in play on its layout, the one pressed last.
 * @param {Log[]} logs of one layout
 * @param {number} round
 * @returns {Log | undefined}
 */
export function inPlay(logs, round) {
  /** @param {Log} log */
  const hasEnded = (log) =>
    logs.some((end) => end.round === log.round && end.isFinished && end.touched >= log.touched);
  const rivals = logs.filter((log) => log.round === round || !hasEnded(log));
  return rivals.sort((one, other) => other.touched - one.touched)[0];
}
