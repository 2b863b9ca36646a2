// Which round is being played, and how the player gets from one to the next. It has no DOM.

import { call, callQuietly, engineReady, Latest, Refusal } from "../api.js";
import { pushFragment, remember, remembered, replaceFragment } from "../router.js";
import { forThisCopy } from "../storage.js";
import { Help } from "./help.js";
import { delivered, keeper } from "./outbox.js";
import { Round } from "./round.js";
import { today } from "./today.js";

/** @typedef {Calls["round/start"]["request"]} StartRequest */

/**
 * @typedef {object} Watcher
 * @property {(round: Round) => void} onRound another round is being shown
 * @property {() => void} onChange
 * @property {() => void} onHelp help has arrived
 * @property {(work: "Dealing" | "Opening" | null) => void} onWait
 */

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
    this.#show(new Round(opening));
  }

  /** Another round on this layout, which needs no engine. */
  playAgain() {
    if (!this.round) return;
    this.#stopStarting();
    this.#show(this.round.again());
    return this.catchUp();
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
    const { snapshot } = keeper;
    /** Set if this entry of the history has shown a round before. @type {{ id: number | null }} */
    const seen = remembered();
    this.#stopStarting();
    if (snapshot && this.#isWanted(snapshot, seen)) {
      this.#show(new Round(snapshot.opening, snapshot.log), snapshot.isTutoring);
      this.catchUp();
    } else if (this.#first && !snapshot && (!code || code === this.#first.code)) {
      this.#show(new Round(this.#first));
      if (code) this.catchUp();
      else this.#checkGuess();
    } else if (code) {
      await this.#openCode({ code, pack, resume: seen?.id });
    } else {
      this.#show(new Round(await this.#open(this.#onward())));
    }
  }

  /** @param {Action} action */
  make(action) {
    if (!this.round || !this.help) return;
    this.round.make(action, this.help.isShown);
    this.help.follow(action);
    this.#acted();
  }

  /** @param {Log} branch one of the round's */
  choose(branch) {
    this.round?.choose(branch);
    this.help?.forget();
    this.#acted();
  }

  /** @param {HelpKind} kind */
  toggleHelp(kind) {
    const wasWaiting = this.help?.isWaiting;
    this.help?.toggle(kind);
    this.#acted();
    // The records may have marked the round before the request was withdrawn.
    if (wasWaiting && !this.help?.kind) return this.catchUp();
  }

  /** Another tab may have played this round, or shown its solution. */
  async catchUp() {
    if (!this.round) return;
    const signal = this.#stay;
    keeper.hear();
    await delivered();
    signal.throwIfAborted();
    await keeper.catchUp(signal);
  }

  /**
   * A finished round comes back with a reload or with Back, but a link to its layout starts anew.
   * @param {Snapshot} snapshot
   * @param {{ id: number | null } | undefined} seen
   */
  #isWanted({ opening, log }, seen) {
    const fragment = location.hash.slice(1);
    if (![opening.fragment, `${opening.code}/${opening.stop?.pack}`, ""].includes(fragment)) {
      return false;
    }
    return seen ? seen.id === log.round || seen.id === null : !log.isFinished;
  }

  #onward() {
    return { onward: true, pack: keeper.snapshot?.opening.stop?.pack, difficulty: this.difficulty };
  }

  /** A bad code is explained, and the game goes on without it. @param {StartRequest} request */
  async #openCode(request) {
    try {
      this.#show(new Round(await this.#open(request)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show(new Round(await this.#open(this.#onward())));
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
      const opening = await call("round/start", { ...request, today: today() }, signal);
      await delivered();
      signal.throwIfAborted();
      return opening;
    } finally {
      if (!signal.aborted) this.#watcher.onWait(null);
    }
  }

  /** A browser with no snapshot is shown a newcomer's board, but the records may know better. */
  async #checkGuess() {
    const { round } = this;
    const signal = this.#stay;
    await delivered();
    const opening = await callQuietly("round/start", this.#onward(), signal);
    if (!round || round.log.actions.length) return;
    if (opening.code === round.opening.code) keeper.confirm(opening);
    else this.#show(new Round(opening));
  }

  /** @param {Round} round */
  #show(round, isTutoring = false) {
    const stay = this.#stays.next();
    this.#stay = stay;
    const help = new Help(round, askForHelp, () => this.#helped(), stay);
    this.round = round;
    this.help = help;
    keeper.follow(round, (isSurprise) => {
      if (stay.aborted) return;
      if (isSurprise) help.forget();
      this.#changed();
    });
    replaceFragment(round.opening.fragment);
    if (isTutoring && round.isMarked) help.toggle("tutor");
    this.#watcher.onRound(round);
    this.#acted();
  }

  #helped() {
    this.#acted();
    this.#watcher.onHelp();
  }

  #acted() {
    keeper.keep(this.help?.kind === "tutor");
    this.#changed();
    delivered();
  }

  #changed() {
    if (!this.round) return;
    const { id, opening } = this.round;
    const isAddressed = location.hash.slice(1) === opening.fragment;
    if (isAddressed && remembered()?.id !== id) remember({ id });
    this.#watcher.onChange();
  }
}

/**
 * Help is for the position on the screen, wherever the records have the round by then.
 * @type {import("./help.js").Helper}
 */
async function askForHelp(round, kind, signal) {
  await Promise.all([engineReady(signal), delivered()]);
  await keeper.catchUp(signal);
  const request = { round: round.id, after: round.moves };
  const reply = await callQuietly(kind === "tutor" ? "round/tutor" : "round/hint", request, signal);
  round.opening = { ...round.opening, standing: reply.standing };
  return reply;
}
