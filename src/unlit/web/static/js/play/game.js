// Which round is being played, and how the player gets from one to the next. It has no DOM.

import { call, callQuietly, engineReady, Latest, preparedFile, Refusal } from "../api.js";
import { preparedIndex } from "../prepared.js";
import { pushFragment, remember, remembered, replaceFragment } from "../router.js";
import { forThisCopy, forThisTab } from "../storage.js";
import { Help } from "./help.js";
import { Openings } from "./openings.js";
import { delivered, keeper } from "./outbox.js";
import { Round } from "./round.js";
import { today } from "./today.js";

/** @typedef {Calls["round/start"]["request"]} StartRequest */

/** Help that has yet to come. It is kept for this tab alone, so that no later visit takes it. */
const AWAITED_HELP = "awaited help";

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
  #roundsShown;
  /** Aborts when the round is left. */
  #whileShown;
  #watcher;
  #first;
  #isStarting = false;

  /**
   * @param {Opening | null} first a newcomer's board, which came with the page
   * @param {Watcher} watcher
   * @param {AbortSignal} signal the page's
   */
  constructor(first, watcher, signal) {
    this.#first = first;
    this.#watcher = watcher;
    this.#starts = new Latest(signal);
    this.#roundsShown = new Latest(signal);
    this.#whileShown = this.#roundsShown.next();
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
    this.#enter(opening, request);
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
    this.#wait(null);
  }

  /** @param {Parameters<Watcher["onWait"]>[0]} work */
  #wait(work) {
    this.#isStarting = Boolean(work);
    this.#watcher.onWait(work);
  }

  /** Shows the round that the address names: at once, if the browser has a copy of it. */
  async followAddress() {
    const [code, pack] = location.hash.slice(1).split("/");
    const { snapshot } = keeper;
    /** Set if this entry of the history has shown a round before. @type {{ id: number | null }} */
    const seen = remembered();
    const first = snapshot ? null : this.#first;
    this.#stopStarting();
    if (snapshot && this.#isWanted(snapshot, seen)) {
      this.#show(new Round(snapshot.opening, snapshot.log), snapshot.isTutoring);
      this.catchUp();
    } else if (first && isAddressed(first)) {
      this.#enter(first, code ? { code } : this.#onward());
    } else if (code) {
      const request = { code, pack, resume: seen?.id };
      await this.#open(request).then(
        (opening) => this.#enter(opening, request),
        (error) => this.#goOnAfter(error),
      );
    } else {
      await this.#goOnward();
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

  /**
   * Another tab may have played this round, or shown its solution.
   * @param {StartRequest} [guessed] what the round was opened for, if the records had no say in it
   */
  async catchUp(guessed) {
    const { round } = this;
    if (!round) return;
    const signal = this.#whileShown;
    keeper.hear();
    await delivered();
    signal.throwIfAborted();
    try {
      const isSettled = guessed && (await this.#checkGuess(round, guessed, signal));
      if (!isSettled) await keeper.catchUp(signal);
    } catch (error) {
      // A board that was read from a link may turn out to have no solution.
      if (round.opening.par !== null || this.#isStarting) throw error;
      await this.#goOnAfter(error);
    }
  }

  /**
   * A finished round comes back with a reload or with Back, but a link to its layout starts anew.
   * @param {Snapshot} snapshot
   * @param {{ id: number | null } | undefined} seen
   */
  #isWanted({ opening, log }, seen) {
    if (!isAddressed(opening)) return false;
    return seen ? seen.id === log.round || seen.id === null : !log.isFinished;
  }

  #onward() {
    return { onward: true, pack: keeper.snapshot?.opening.stop?.pack, difficulty: this.difficulty };
  }

  /** For an address that names no round. */
  async #goOnward() {
    const request = this.#onward();
    const { opening, log } = keeper.snapshot ?? {};
    const guess = log?.isFinished ? { code: opening?.nextLevel, pack: request.pack } : request;
    this.#enter(await this.#open(request, guess), request);
  }

  /** A bad code is explained, and the game goes on without it. @param {unknown} error */
  async #goOnAfter(error) {
    if (error instanceof Refusal) await this.#goOnward();
    throw error;
  }

  /**
   * @param {StartRequest} request
   * @param {StartRequest} guess what to look for among the prepared openings
   * @returns {Promise<Opening>}
   */
  async #open(request, guess = request) {
    const signal = this.#starts.next();
    this.#wait("rules" in request ? "Dealing" : "Opening");
    try {
      const opening = (await preparedOpening(guess)) ?? (await askForOpening(request, signal));
      signal.throwIfAborted();
      return opening;
    } finally {
      if (!signal.aborted) this.#wait(null);
    }
  }

  /**
   * An opening with no id was made for a newcomer, so the records may know better.
   * @param {Opening} opening
   * @param {StartRequest} request
   */
  #enter(opening, request) {
    const isGuess = opening.standing.id === null;
    const waiting = keeper.waitingLog(request.resume) ?? keeper.waitingFinish(request.day);
    this.#show(new Round(opening, isGuess ? waiting : undefined));
    if (isGuess) this.catchUp(request);
  }

  /**
   * Gives way to the records' answer, and says so, unless the player has begun.
   * @param {Round} round
   * @param {StartRequest} request
   * @param {AbortSignal} signal
   */
  async #checkGuess(round, request, signal) {
    if (round.log.actions.length) return false;
    const opening = await callQuietly("round/start", { ...request, today: today() }, signal);
    if (round.log.actions.length) return false;
    if (opening.code === round.opening.code && !opening.standing.finish) keeper.confirm(opening);
    else this.#show(new Round(opening));
    return true;
  }

  /** @param {Round} round */
  #show(round, isTutoring = false) {
    const whileShown = this.#roundsShown.next();
    this.#whileShown = whileShown;
    const help = new Help(round, askForHelp, () => this.#helped(), whileShown);
    this.round = round;
    this.help = help;
    keeper.follow(round, (isSurprise) => {
      if (whileShown.aborted) return;
      if (isSurprise) help.forget();
      this.#changed();
    });
    replaceFragment(round.opening.fragment);
    /** @type {{ code: string, kind: HelpKind } | null} */
    const awaited = forThisTab.read(AWAITED_HELP);
    if (awaited?.code === round.opening.code) help.toggle(awaited.kind);
    else if (isTutoring && round.isMarked) help.toggle("tutor");
    this.#watcher.onRound(round);
    fetchAhead(round.opening);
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
    const isInAddress = location.hash.slice(1) === opening.fragment;
    if (isInAddress && remembered()?.id !== id) remember({ id });
    const kind = this.help?.isWaiting && this.help.kind;
    forThisTab.write(AWAITED_HELP, kind ? { code: opening.code, kind } : null);
    this.#watcher.onChange();
  }
}

/** An address with no code will do for any round. @param {Opening} opening */
const isAddressed = ({ fragment, code, stop }) =>
  [fragment, `${code}/${stop?.pack}`, ""].includes(location.hash.slice(1));

/** @param {StartRequest} request */
async function preparedOpening(request) {
  const index = await preparedIndex();
  return index && new Openings(index, preparedFile).find({ ...request, today: today() });
}

/** Gets the likeliest next boards before the engine fills the link. @param {Opening} opening */
function fetchAhead({ nextLevel, stop }) {
  preparedOpening({ daily: true });
  if (nextLevel) preparedOpening({ code: nextLevel, pack: stop?.pack });
}

/**
 * @param {StartRequest} request
 * @param {AbortSignal} signal
 */
async function askForOpening(request, signal) {
  await Promise.all([engineReady(signal), delivered()]);
  const opening = await call("round/start", { ...request, today: today() }, signal);
  await delivered();
  return opening;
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
