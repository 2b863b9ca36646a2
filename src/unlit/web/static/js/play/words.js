// What the game says about a round.

import { counted } from "../dom.js";
import { movesCounted } from "../layout-names.js";
import { advice } from "../lesson.js";
import { areRight, buttonOf, moveCount, sum } from "../presses.js";
import { isDeadEnd, walkerAt, walkRuns } from "../walks.js";
import { replay } from "./log.js";

/** @typedef {import("./round.js").Round} Round */
/** @typedef {import("./help.js").Help} Help */

/** More than this is no use to a listener. */
const MOST_READ_OUT = 20;
export const ONCE_LOADED = "will show once the engine has loaded.";

/**
 * @param {number} count
 * @param {Opening} opening
 */
const scoreWords = (count, { puzzle }) => movesCounted(count, Boolean(puzzle.walk));

/** @param {Round} round */
export function positionWords(round) {
  const { opening, lights, moves } = round;
  const at = walkerAt(opening.puzzle, moves);
  const place = opening.puzzle.walk && at !== null ? `On ${opening.puzzle.lights[at].name}. ` : "";
  const counts = `${lights.filter(Boolean).length} lit, ${scoreWords(moves.length, opening)}.`;
  return `${place}${counts} ${walkWords(round)}`.trim();
}

/** What a walker may not have noticed. It gives nothing away. @param {Round} round */
export function walkWords({ opening: { puzzle }, lights, moves, isOver }) {
  if (!puzzle.walk || isOver) return "";
  if (walkerAt(puzzle, moves) === null) return "Choose any tile to start on.";
  const isDone = areRight(puzzle, lights);
  if (isDeadEnd(puzzle, moves, isDone)) return "A dead end. Undo, or restart.";
  return isDone ? "The tiles are right. Now end on the exit." : "";
}

/**
 * The line under the controls.
 * @param {Round} round
 * @param {Help} help
 */
export function statusWords(round, help) {
  const isNudge = help.kind === "nudge";
  if (help.hint) return `${runWords(round, help.hint, isNudge)}${hintWords(help.hint, isNudge)}`;
  if (help.isWaiting) return "Working out the way from here…";
  if (help.lesson) {
    return `${help.hasWandered ? "No harm done; we go on from here. " : ""}${advice(help.lesson)}`;
  }
  return walkWords(round) || `${assistedWords(round)} ${bestWords(round.opening)}`.trim();
}

/**
 * @param {Round} round
 * @param {Hint} hint
 * @param {boolean} isNudge
 */
function runWords({ opening: { puzzle }, moves }, { order, undos }, isNudge) {
  if (!puzzle.walk || !order || undos) return "";
  const [run] = walkRuns(puzzle, walkerAt(puzzle, moves), isNudge ? order.slice(0, 1) : order);
  return run ? `Next: ${run.words}. ` : "";
}

/**
 * @param {Hint} hint
 * @param {boolean} isNudge
 */
function hintWords({ presses, order, minimal, undos }, isNudge) {
  if (undos) return `This position can no longer be won. Undo ${counted(undos, "move")}.`;
  const solution = minimal ? "shortest solution" : "solution, not proven the fewest presses,";
  const count = order ? order.length : moveCount(presses);
  if (count === 1) return "One move wins, and it is marked.";
  if (isNudge) return `One move of a ${solution} is marked.`;
  if (order) return `A ${solution} is numbered: ${count} moves, in that order.`;
  return `A ${solution} is marked: ${count} presses, in any order.`;
}

/** @param {Round} round */
function assistedWords({ isAssisted, isMarked, standing }) {
  if (isMarked) {
    const time = new Date(Number(standing.assistedUntil) * 1000).toLocaleString(undefined, {
      weekday: "long",
      hour: "numeric",
      minute: "2-digit",
    });
    return `Assisted until ${time}.`;
  }
  if (isAssisted) return "These moves had help. Restart for a clean round.";
  return "Any help makes this layout assisted for 24 hours.";
}

/** @param {Opening} opening */
function bestWords(opening) {
  const { bestClean, bestAssisted } = opening.standing;
  if (bestClean) return `Best clean round: ${scoreWords(bestClean, opening)}.`;
  return bestAssisted ? `Best assisted round: ${scoreWords(bestAssisted, opening)}.` : "";
}

/**
 * What the board marks, for a screen reader.
 * @param {Round} round
 * @param {Help} help
 */
export function markWords(round, help) {
  const { buttons } = round.opening.puzzle;
  const { hint, order } = help.marks;
  const marked =
    order?.map((move) => buttons[buttonOf(move)]) ?? buttons.filter((_, n) => hint?.[n]);
  const names = marked.slice(0, MOST_READ_OUT).map(({ name }) => name);
  return names.length && !help.lesson ? `Hint: ${names.join(", ")}.` : statusWords(round, help);
}

/** @param {Round} round */
export function finishHeadline({ opening, moves, isAssisted }) {
  if (opening.par === null) return "Solved!";
  const over = moves.length - opening.par;
  if (over) return `Solved, ${over} over par`;
  return isAssisted ? "Solved, with help" : "Solved at par!";
}

/**
 * The first line needs no engine. The rest come once the records have the finish.
 * @param {Round} round
 * @param {boolean} wasTutored
 */
export function finishDetails({ opening, moves, log }, wasTutored) {
  const { par } = opening;
  const { assisted, finish } = log;
  const clicks = moves.length;
  const kind = assisted ? "An assisted" : "A clean";
  const score = scoreWords(clicks, opening);
  if (par === null) return [`${score}. ${kind} round.`, `Par ${ONCE_LOADED}`];
  const lines = [`${score}; par is ${par}. ${kind} round.`];
  if (!finish) return lines;
  const { earlierBest, solutions } = finish;
  const best = assisted ? "best with help" : "personal best";
  if (earlierBest !== null && clicks < earlierBest) {
    lines.push(`A ${best}: ${clicks}, down from ${earlierBest}.`);
  } else if (earlierBest !== null) {
    lines.push(`Your ${best} here is ${earlierBest}.`);
  } else if (solutions !== null && solutions > 1) {
    lines.push(`This layout has ${solutions} shortest solutions.`);
  }
  if (finish.daily?.isReplay) {
    lines.push(`The day's result stays your first: ${counted(finish.daily.clicks, "click")}.`);
  }
  return wasTutored ? [...lines, ...tutorsReview(finish, clicks, par)] : lines;
}

/**
 * Why the chase took more presses than par.
 * @param {Finish} finish
 * @param {number} clicks
 * @param {number} par
 */
function tutorsReview(finish, clicks, par) {
  const pairs = sum(finish.pairs.map(([, count]) => count));
  const left = clicks - 2 * pairs;
  const cancelled = pairs
    ? `Two presses of a cell cancel. The marked cells hold ${counted(pairs, "such pair")}, ` +
      `so ${counted(left, "press", "presses")} would have done the same.`
    : "No cell was pressed twice, so no presses cancel.";
  return left > par ? [cancelled, `A quiet pattern saves the other ${left - par}.`] : [cancelled];
}

/** @param {number} days */
export const streakWords = (days) => (days ? `${days}-day streak` : "No streak yet");

/**
 * @param {Log} branch
 * @param {Opening} opening
 */
export function branchWords({ actions, touched }, opening) {
  const clicks = scoreWords(replay(actions).moves.length, opening);
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return `Switch to ${clicks}, from ${new Date(touched * 1000).toLocaleString(undefined, style)}`;
}

/**
 * A daily board's result, which gives away none of its presses. It is the day's first finish, with
 * the streak as it stood then. Until the records have answered, it is this finish, with no streak.
 * @param {Round} round
 */
export function dailyResult({ opening, moves, log }) {
  const own = { clicks: moves.length, assisted: log.assisted, streak: 0 };
  const { clicks, assisted, streak } = log.finish?.daily ?? own;
  const isStar = !assisted && clicks === opening.par;
  const score = `${counted(clicks, "click")}, par ${opening.par}`;
  const lines = [
    `unlit daily, ${opening.daily}`,
    `${isStar ? "⭐" : "💡"} ${score}, ${assisted ? "assisted" : "clean"}`,
  ];
  if (streak > 1) lines.push(`🔥 ${streakWords(streak)}`);
  return lines.join("\n");
}
