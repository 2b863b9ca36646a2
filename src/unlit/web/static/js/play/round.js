// A round, without the DOM: what the records have confirmed, and the actions on their way there.

import { callQuietly } from "../api.js";
import { isSolved, pressed } from "../presses.js";
import { delivered, listen, post, waitingActions, withRound } from "./outbox.js";

/** The confirmed moves, after the actions that are waiting. @param {Opening} opening */
function movesOf({ code, standing }) {
  const moves = [...standing.presses];
  for (const action of standing.finish ? [] : waitingActions(code)) {
    if (action === "restart") moves.length = 0;
    else if (action === "undo") moves.pop();
    else moves.push(action);
  }
  return moves;
}

/** @param {Opening} opening */
export function isOver(opening) {
  const { puzzle, layout } = opening;
  return isSolved(puzzle, pressed(puzzle, layout, movesOf(opening)));
}

export class Round {
  /** How many actions have been made here, so that a slow reply can tell it is out of date. */
  version = 0;
  /** The position that the page was last told of. */
  #told;

  /**
   * @param {Opening} opening
   * @param {number[]} undone the moves that Redo would make, the next one last
   * @param {(isSurprise: boolean) => void} onNews told whether the moves were not as expected
   */
  constructor(opening, undone, onNews) {
    this.opening = opening;
    this.undone = undone;
    this.onNews = onNews;
    this.#told = String(this.moves);
    listen((letter, standing) => {
      if (letter.code === opening.code) this.#adopt(standing ?? this.standing);
    });
  }

  get standing() {
    return this.opening.standing;
  }

  get moves() {
    return movesOf(this.opening);
  }

  get lights() {
    return pressed(this.opening.puzzle, this.opening.layout, this.moves);
  }

  get isOver() {
    return isOver(this.opening);
  }

  get isSaved() {
    return this.standing.id !== null && !waitingActions(this.opening.code).length;
  }

  /**
   * @param {Action} action
   * @param {boolean} helped whether help is on the screen
   */
  make(action, helped) {
    if (action === "undo") this.undone.push(...this.moves.slice(-1));
    else if (action === "restart") this.undone.push(...this.moves.reverse());
    else if (this.undone.pop() !== action) this.undone = [];
    post({ code: this.opening.code, round: this.standing.id, action, helped });
    this.version += 1;
    this.#told = String(this.moves);
  }

  /**
   * Asks about the position as it stands, and gives null if it has moved on by the reply.
   * @template {"round/standing" | "round/hint" | "round/tutor"} Name
   * @param {Name} what
   * @param {AbortSignal} signal
   */
  async ask(what, signal) {
    await delivered();
    signal.throwIfAborted();
    const { version } = this;
    const reply = await withRound(this.opening.code, this.standing.id, (round) =>
      callQuietly(what, { round }, signal),
    );
    if (version !== this.version) return null;
    /** @type {Standing | Hinted | Tutored} */ const told = reply;
    this.#adopt("standing" in told ? told.standing : told);
    return reply;
  }

  /** Takes the engine's word for a round that was shown from a copy. @param {Opening} opening */
  confirm(opening) {
    // The same object spares the board a rebuild, which would lose a press that is half made.
    const isSame = JSON.stringify(opening.puzzle) === JSON.stringify(this.opening.puzzle);
    this.opening = isSame ? { ...opening, puzzle: this.opening.puzzle } : opening;
    this.#adopt(opening.standing);
  }

  /** @param {Standing} standing */
  #adopt(standing) {
    this.opening.standing = standing;
    const isSurprise = String(this.moves) !== this.#told;
    this.#told = String(this.moves);
    if (isSurprise) this.undone = [];
    this.onNews(isSurprise);
  }
}
