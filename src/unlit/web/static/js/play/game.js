// Which round is being played, and how the player gets from one to the next. It has no DOM.

import { call, callQuietly, engineReady, Latest, Refusal } from "../api.js";
import { pushFragment, remember, remembered, replaceFragment } from "../router.js";
import { forThisCopy } from "../storage.js";
import { Help } from "./help.js";
import { delivered, readSnapshot, SNAPSHOT } from "./outbox.js";
import { isOver, Round } from "./round.js";

/** @typedef {Calls["round/start"]["request"]} StartRequest */

/**
 * @typedef {object} Watcher
 * @property {(round: Round) => void} onRound another round is being shown
 * @property {() => void} onChange
 * @property {() => void} onHelp help has arrived
 * @property {(work: "Dealing" | "Opening" | null) => void} onWait
 */

/**
 * What Redo held in each round of this visit, by its id, for Back and Forward.
 * @type {Map<number | null, { moves: number[], undone: number[] }>}
 */
const redos = new Map();

export class Game {
  /** Null until there is one to show. @type {Round | null} */ round = null;
  /** @type {Help | null} */ help = null;
  #starts;
  #stays;
  /** Aborts when the round is left. */
  #stay;
  #watcher;
  #first;

  /**
   * @param {Opening | null} first a newcomer's board, which came with the page
   * @param {Watcher} watcher
   * @param {AbortSignal} signal the page's
   */
  constructor(first, watcher, signal) {
    this.#first = first;
    this.#watcher = watcher;
    this.#starts = new Latest(signal);
    this.#stays = new Latest(signal);
    this.#stay = this.#stays.next();
  }

  /** @returns {string} */
  get difficulty() {
    return forThisCopy.read("difficulty") ?? "any";
  }

  set difficulty(difficulty) {
    forThisCopy.write("difficulty", difficulty);
  }

  /** @param {Form} rules */
  deal(rules) {
    return this.start({ rules, difficulty: this.difficulty });
  }

  /** Goes to another round. Back returns to this one. @param {StartRequest} request */
  async start(request) {
    const opening = await this.#open(request);
    if (this.round) pushFragment(opening.fragment);
    this.#show(opening);
  }

  /** Gives up on the round that is being dealt or opened, and stays with this one. */
  cancel() {
    this.#stopStarting();
    if (this.round) replaceFragment(this.round.opening.fragment);
  }

  #stopStarting() {
    this.#starts.next();
    this.#watcher.onWait(null);
  }

  /** Shows the round that the address names: at once, if the browser has a copy of it. */
  async followAddress() {
    const [code, pack] = location.hash.slice(1).split("/");
    const snapshot = readSnapshot();
    /** Set if this entry of the history has shown a round before. @type {{ id: number | null }} */
    const seen = remembered();
    this.#stopStarting();
    if (snapshot && this.#isWanted(snapshot, seen)) {
      this.#show(snapshot.opening, snapshot);
      this.#confirm();
    } else if (this.#first && !snapshot && (!code || code === this.#first.code)) {
      this.#show(structuredClone(this.#first));
      this.#confirm(code ? undefined : this.#onward());
    } else if (code) {
      await this.#openCode({ code, pack, resume: seen?.id });
    } else {
      this.#show(await this.#open(this.#onward()));
    }
  }

  /** @param {Action} action */
  make(action) {
    if (!this.round || !this.help) return;
    this.round.make(action, this.help.isShown);
    this.help.follow(action);
    this.#changed();
  }

  /** @param {HelpKind} kind */
  toggleHelp(kind) {
    const wasWaiting = this.help?.isWaiting;
    this.help?.toggle(kind);
    this.#changed();
    // The records may have marked the round before the request was withdrawn.
    if (wasWaiting && !this.help?.kind) return this.catchUp();
  }

  /** Another tab may have played this round, or shown its solution. */
  catchUp() {
    return this.round?.ask("round/standing", this.#stay);
  }

  /**
   * A finished round comes back with a reload or with Back, but a link to its layout starts anew.
   * @param {Snapshot} snapshot
   * @param {{ id: number | null } | undefined} seen
   */
  #isWanted({ opening }, seen) {
    const fragment = location.hash.slice(1);
    if (![opening.fragment, `${opening.code}/${opening.stop?.pack}`, ""].includes(fragment)) {
      return false;
    }
    return seen ? seen.id === opening.standing.id || seen.id === null : !isOver(opening);
  }

  #onward() {
    return { onward: true, pack: readSnapshot()?.opening.stop?.pack, difficulty: this.difficulty };
  }

  /** A bad code is explained, and the game goes on without it. @param {StartRequest} request */
  async #openCode(request) {
    try {
      this.#show(await this.#open(request));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show(await this.#open(this.#onward()));
      throw error;
    }
  }

  /**
   * @param {StartRequest} request
   * @returns {Promise<Opening>}
   */
  async #open(request) {
    const signal = this.#starts.next();
    this.#watcher.onWait("rules" in request ? "Dealing" : "Opening");
    try {
      await Promise.all([engineReady(signal), delivered()]);
      const opening = await call("round/start", request, signal);
      await delivered();
      signal.throwIfAborted();
      return opening;
    } finally {
      if (!signal.aborted) this.#watcher.onWait(null);
    }
  }

  /**
   * Checks a round that was shown from a copy against the records. The player's moves come first.
   * @param {StartRequest} [request] asks for the round to show, if the copy was only a guess
   */
  async #confirm(request) {
    const { round } = this;
    const signal = this.#stay;
    if (!round) return;
    const { code, stop } = round.opening;
    if (!request) await round.ask("round/standing", signal);
    const same = { code, pack: stop?.pack, resume: round.standing.id };
    if (round.version) return;
    const opening = await callQuietly("round/start", request ?? same, signal);
    if (round.version) return;
    if (opening.code === code) round.confirm(opening);
    else this.#show(opening);
  }

  /**
   * @param {Opening} opening
   * @param {Snapshot} [snapshot]
   */
  #show(opening, snapshot) {
    const stay = this.#stays.next();
    this.#stay = stay;
    const round = new Round(opening, snapshot?.undone ?? undoneWhenLeft(opening), (isSurprise) => {
      if (stay.aborted) return this.#keep(round, help);
      if (isSurprise) help.forget();
      this.#changed();
    });
    const help = new Help(round, () => this.#helped(), stay);
    this.round = round;
    this.help = help;
    replaceFragment(opening.fragment);
    const isStillAssisted = (opening.standing.assistedUntil ?? 0) * 1000 > Date.now();
    if (snapshot?.isTutoring && isStillAssisted) help.toggle("tutor");
    this.#watcher.onRound(round);
    this.#changed();
  }

  #helped() {
    this.#changed();
    this.#watcher.onHelp();
  }

  #changed() {
    if (!this.round || !this.help) return;
    this.#keep(this.round, this.help);
    const { id } = this.round.standing;
    const isAddressed = location.hash.slice(1) === this.round.opening.fragment;
    if (isAddressed && remembered()?.id !== id) remember({ id });
    this.#watcher.onChange();
  }

  /**
   * @param {Round} round
   * @param {Help} help
   */
  #keep({ opening, moves, undone }, { kind }) {
    if (opening.standing.id !== null) redos.set(opening.standing.id, { moves, undone });
    forThisCopy.write(SNAPSHOT, { opening, undone, isTutoring: kind === "tutor" });
  }
}

/** @param {Opening} opening */
function undoneWhenLeft({ standing }) {
  const left = redos.get(standing.id);
  return left && String(left.moves) === String(standing.presses) ? left.undone : [];
}
