// A round as one tab sees it. It needs no DOM, no storage and no engine: only an `Opening`.

import { isSolved, pressed } from "../presses.js";
import { continues, emptyLog, inPlay, merged, newId, replay } from "./log.js";

/** In seconds: as finely as the page's clock tells time. */
const TICK = 0.001;

export class Round {
  /** The one on the screen. @type {Log} */ log;
  /** All that are known on this layout, that one included. @type {Log[]} */ logs;

  /**
   * @param {Opening} opening if its standing has no id, a new round begins
   * @param {Log} log
   */
  constructor(opening, log = logOf(opening)) {
    this.opening = opening;
    this.log = log;
    this.logs = merged([log, ...opening.logs]);
  }

  get id() {
    return this.log.round;
  }

  /** What the records last said of the layout: its bests, its mark, and whether they are saving. */
  get standing() {
    return this.opening.standing;
  }

  get moves() {
    return replay(this.log.actions).moves;
  }

  /** The moves that Redo would make, the next one last. */
  get undone() {
    return replay(this.log.actions).undone;
  }

  get lights() {
    return pressed(this.opening.puzzle, this.opening.layout, this.moves);
  }

  get isOver() {
    return this.log.isFinished;
  }

  /** Whether help was given on this layout within the last 24 hours. */
  get isMarked() {
    return (this.standing.assistedUntil ?? 0) * 1000 > Date.now();
  }

  get isAssisted() {
    return this.log.assisted || (!this.isOver && this.isMarked);
  }

  get isSaved() {
    return !this.logs.some((log) => log.isWaiting);
  }

  /** The other unfinished logs that hold a move which this one lacks, the latest first. */
  get branches() {
    const { moves } = this;
    /** @param {Log} log */
    const isAstray = (log) => replay(log.actions).moves.some((move, at) => move !== moves[at]);
    const others = this.logs.filter((log) => !log.isFinished && isAstray(log));
    return others.sort((one, other) => other.touched - one.touched);
  }

  /**
   * @param {Action} wanted a move must be legal, which `objection` in presses.js tells
   * @param {boolean} isHelped whether help is on the screen
   */
  make(wanted, isHelped = false) {
    const { log, opening } = this;
    if (log.isFinished) return;
    // Redo must not bring moves that had help into a clean round.
    const action = wanted === "restart" && (this.isAssisted || isHelped) ? "discard" : wanted;
    const time = this.#now();
    const actions = [...log.actions, { action, time }];
    const { moves } = replay(actions);
    const lights = pressed(opening.puzzle, opening.layout, moves);
    const hasHelp = action !== "choose" && (isHelped || this.isMarked);
    this.log = {
      ...log,
      actions,
      assisted: action !== "discard" && (log.assisted || hasHelp),
      touched: time,
      isFinished: isSolved(opening.puzzle, lights, moves),
      isWaiting: true,
      helpedAt: isHelped ? time : log.helpedAt,
    };
    this.logs = merged([this.log, ...this.logs]);
  }

  /** The log that is pressed must become the one pressed last, even if another clock runs ahead. */
  #now() {
    const others = this.logs.filter((log) => log !== this.log && !log.isFinished);
    const ends = this.logs.filter((log) => log.round === this.id && log.isFinished);
    return Math.max(Date.now() / 1000, ...[...others, ...ends].map((log) => log.touched + TICK));
  }

  /** Goes on with one of the `branches`. @param {Log} branch */
  choose(branch) {
    this.log = this.logs.find((log) => continues(log, branch)) ?? branch;
    this.make("choose");
  }

  /** Another round on this layout. */
  again() {
    const standing = { ...this.standing, id: null };
    const next = new Round({ ...this.opening, standing, logs: this.logs });
    if (inPlay(next.logs, next.id) !== next.log) next.make("choose");
    return next;
  }

  /** Takes in logs from another tab. @param {Log[]} logs */
  hear(logs) {
    this.logs = merged([...this.logs, ...logs]);
    this.#follow();
  }

  /**
   * Takes the records' word, but keeps what they have yet to hear.
   * @param {Recorded} reply
   * @param {Log} [sent] the log that this is the reply to
   */
  adopt({ standing, logs }, sent) {
    const isUnused = !this.log.actions.length && standing.id !== null;
    const isNewRound = !logs.some((log) => log.round === standing.id);
    if (isUnused && isNewRound) this.log = emptyLog(standing.id ?? this.id);
    const waiting = this.logs.filter((log) => log.isWaiting && log.actions.length);
    const own = [this.log, ...waiting].filter((log) => !(sent && continues(sent, log)));
    this.opening = { ...this.opening, standing };
    this.logs = merged([...logs, ...own]);
    this.#follow();
  }

  /** Takes the engine's word for a round that was shown from a copy. @param {Opening} opening */
  confirm(opening) {
    // The same object spares the board a rebuild, which would lose a press that is half made.
    const isSame = JSON.stringify(opening.puzzle) === JSON.stringify(this.opening.puzzle);
    this.opening = isSame ? { ...opening, puzzle: this.opening.puzzle } : opening;
    this.adopt(opening);
  }

  /** Gives up a log that the records have refused. @param {Log} refused */
  drop(refused) {
    if (continues(this.log, refused)) this.log = emptyLog(this.id);
    this.logs = merged([this.log, ...this.logs.filter((log) => !continues(log, refused))]);
    this.#follow();
  }

  /** A finish stays on the screen until the player goes on. */
  #follow() {
    const next = this.isOver
      ? this.logs.find((log) => continues(log, this.log))
      : inPlay(this.logs, this.id);
    this.log = next ?? this.logs[0];
    this.logs = this.logs.filter((log) => log.actions.length || log === this.log);
  }
}

/**
 * @param {Opening} opening
 * @returns {Log}
 */
function logOf({ standing, logs }) {
  if (standing.id === null) return { ...emptyLog(newId()), isWaiting: true };
  return logs.find((log) => log.round === standing.id) ?? emptyLog(standing.id);
}
