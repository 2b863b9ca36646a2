// Keeps one tab's round in step with the browser's storage, the other tabs and the records.
//
// A log waits in storage as a letter until the records confirm it, so a closed tab loses nothing,
// and any tab may send it. The storage and the engine are given, so this runs without a browser.

import { continues, newId } from "./log.js";
import { isoDay } from "./today.js";

export const BAD_INPUT = 400;
const LETTER = "log ";
/** A change to `Snapshot` or `Opening` needs a new name, and a line in earlier.js. */
export const SNAPSHOT = "round 2";

/** @typedef {import("./round.js").Round} Round */

export class Keeper {
  /** @type {Round | null} */ #round = null;
  /** @type {(isSurprise: boolean) => void} */ #onNews = () => {};
  /** @type {Promise<void> | null} */ #sending = null;
  #isTutoring = false;
  #storage;
  #ask;

  /**
   * @param {Drawer} storage
   * @param {Ask} ask
   */
  constructor(storage, ask) {
    this.#storage = storage;
    this.#ask = ask;
  }

  /** The round that was played last, in any tab. @returns {Snapshot | null} */
  get snapshot() {
    return this.#storage.read(SNAPSHOT);
  }

  /**
   * From now on this is the tab's round.
   * @param {Round} round
   * @param {(isSurprise: boolean) => void} onNews told whether the moves on the board have changed
   */
  follow(round, onNews) {
    this.#round = round;
    this.#onNews = onNews;
    round.hear(this.#waitingLogs(round));
  }

  /** For when the player has done something to the round. */
  keep(isTutoring = false) {
    if (!this.#round) return;
    const { log, opening } = this.#round;
    this.#isTutoring = isTutoring;
    if (log.isWaiting && log.actions.length) this.post(opening, log);
    this.#writeSnapshot(this.#round);
  }

  /** For when another tab may have changed the storage. */
  hear() {
    const round = this.#round;
    if (!round) return;
    const { snapshot } = this;
    const isOfLayout = snapshot?.opening.code === round.opening.code && snapshot.log.actions.length;
    const logs = [...(isOfLayout ? [snapshot.log] : []), ...this.#waitingLogs(round)];
    this.#change(round, () => round.hear(logs));
  }

  /**
   * Leaves a log for the records, in place of the letters that it continues. A letter is never
   * rewritten, or another tab that had just sent it would erase the longer one.
   * @param {Pick<Opening, "code" | "daily">} layout
   * @param {Log} log
   */
  post({ code, daily }, log) {
    const letters = this.#letters();
    if (letters.some((letter) => continues(letter.log, log))) return;
    const name = LETTER + newId();
    this.#storage.write(name, { name, code, daily, log });
    for (const letter of letters) {
      if (continues(log, letter.log)) this.#storage.erase(letter.name);
    }
  }

  /** Resolves once the records have every log. */
  async delivered() {
    for (let letter = this.#nextLetter(); letter; letter = this.#nextLetter()) {
      this.#sending ??= this.#send(letter).finally(() => {
        this.#sending = null;
      });
      await this.#sending;
    }
  }

  /**
   * Checks the round against the records, which may have more of it, or may have lost it.
   * @param {AbortSignal} [signal]
   */
  async catchUp(signal) {
    const round = this.#round;
    if (!round) return;
    await this.delivered();
    signal?.throwIfAborted();
    const { code, stop } = round.opening;
    const request = { code, pack: stop?.pack, resume: round.id };
    const opening = await this.#ask("round/start", request, signal);
    if (round !== this.#round) return;
    this.confirm(opening);
    const { log } = round;
    if (log.actions.length && !opening.logs.some((known) => continues(known, log))) {
      this.post(opening, log);
      await this.delivered();
    }
  }

  /** @param {Opening} opening of the round's layout, fresh from the engine */
  confirm(opening) {
    const round = this.#round;
    if (round) this.#update(round, () => round.confirm(opening));
  }

  /**
   * A round's latest log, if the records have yet to confirm it.
   * @param {number | null | undefined} round
   */
  waitingLog(round) {
    return this.#letters().findLast(({ log }) => log.round === round)?.log;
  }

  /**
   * The first finish of a day's board that the records have yet to confirm.
   * @param {string | null | undefined} day
   */
  waitingFinish(day) {
    return this.#letters().find(({ daily, log }) => day && daily === day && log.isFinished)?.log;
  }

  /** @returns {Letter[]} oldest first */
  #letters() {
    return this.#storage.readAll(LETTER).sort((one, other) => one.log.touched - other.log.touched);
  }

  /** @param {Round} round */
  #waitingLogs({ opening }) {
    return this.#letters().flatMap(({ code, log }) => (code === opening.code ? [log] : []));
  }

  /**
   * If another tab has sent this one's letter, the reply went there, so the log is sent again.
   * @returns {Letter | undefined}
   */
  #nextLetter() {
    const [letter] = this.#letters();
    const log = this.#round?.logs.find(({ isWaiting, actions }) => isWaiting && actions.length);
    if (letter || !log || !this.#round) return letter;
    const { code, daily } = this.#round.opening;
    return { name: LETTER, code, daily, log };
  }

  /** @param {Letter} letter */
  async #send({ name, code, daily, log }) {
    const { round, actions, assisted, touched, helpedAt } = log;
    /** @param {(shown: Round) => void} change */
    const done = (change) => {
      const shown = this.#round;
      if (shown?.opening.code === code) this.#update(shown, () => change(shown));
      this.#storage.erase(name);
    };
    try {
      const reply = await this.#ask("round/record", {
        code,
        daily,
        sent: { round, actions, assisted, touched },
        played_on: isoDay(new Date(touched * 1000)),
        shown: helpedAt,
      });
      done((shown) => shown.adopt(reply, log));
    } catch (error) {
      if (Object(error).status === BAD_INPUT) done((shown) => shown.drop(log));
      throw error;
    }
  }

  /**
   * A change that comes from the records. The snapshot stays another tab's, if that played last.
   * @param {Round} round
   * @param {() => void} change
   */
  #update(round, change) {
    const { snapshot } = this;
    const isOwn = !snapshot || continues(round.log, snapshot.log);
    this.#change(round, change);
    if (isOwn) this.#writeSnapshot(round);
  }

  /**
   * @param {Round} round
   * @param {() => void} change
   */
  #change(round, change) {
    const before = String(round.moves);
    change();
    this.#onNews(String(round.moves) !== before);
  }

  /** @param {Round} round */
  #writeSnapshot({ opening, log, logs }) {
    const others = logs.filter((other) => other !== log);
    const snapshot = { opening: { ...opening, logs: others }, log, isTutoring: this.#isTutoring };
    this.#storage.write(SNAPSHOT, snapshot);
  }
}
