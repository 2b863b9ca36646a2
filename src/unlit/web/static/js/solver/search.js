// Keeps one search running for the position on screen, and ticks its answer off as it is followed.

import { Latest, Refusal, stream } from "../api.js";
import { followed, movesOf } from "../presses.js";

/** A large board on a slow phone cannot be redrawn as often as the search reports. */
const REDRAW_MS = 500;

export class Search {
  /** The last reply, for the layout after `#asked.moves`. @type {Found | null} */
  found = null;
  /** Which of several equally short solutions is shown. */
  index = 0;

  /** @type {{ layout: string, moves: number[] } | null} */ #asked = null;
  /** The moves made since it was asked. @type {number[]} */ #followed = [];
  #wasCutShort = false;
  /** The newest report that is still to be shown. @type {Found | null} */ #waiting = null;
  #latest;

  /**
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    this.onChange = onChange;
    this.#latest = new Latest(signal);
  }

  /** The moves that remain, or null while there is no solution. */
  get left() {
    const { found } = this;
    if (!found?.solutions) return null;
    /** @type {Plan | null} */
    let plan = { presses: found.solutions[this.index], order: found.moves };
    for (const move of this.#followed) plan &&= followed(plan, move);
    return plan && movesOf(plan);
  }

  get isRunning() {
    return this.#asked !== null;
  }

  get isFollowed() {
    return this.#followed.length > 0;
  }

  /**
   * Asks again, unless the moves since the last question were all part of its answer.
   * @param {Layout | null} layout
   * @param {SolverState} state
   * @param {StillUnknown | null} [unknown]
   */
  track(layout, state, unknown) {
    if (!layout) return this.#stop();
    const moves = state.moves ?? [];
    const position = {
      rules: { code: layout.puzzle.code },
      lights: layout.lights,
      turn: layout.turn,
      closest: Boolean(state.wantsClosest),
      unknown,
    };
    const written = JSON.stringify(position);
    if (written === this.#asked?.layout && this.#follow(this.#asked.moves, moves)) return;

    const signal = this.#stop();
    this.#asked = { layout: written, moves };
    stream("solver/solve", { ...position, moves }, signal, (found) =>
      this.#receive(found, signal),
    ).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.#show({ code: "", stage: null, isUndecided: true, reason: error.message });
    });
  }

  /** @param {number} step */
  browse(step) {
    const count = this.found?.solutions?.length ?? 1;
    this.index = (this.index + step + count) % count;
    this.onChange();
  }

  /**
   * The first reply and the last are shown at once. Of those between, only the newest is.
   * @param {Found} found
   * @param {AbortSignal} signal
   */
  #receive(found, signal) {
    if (!this.found || !found.stage) return this.#show(found);
    if (!this.#waiting) {
      setTimeout(() => {
        if (this.#waiting && !signal.aborted) this.#show(this.#waiting);
      }, REDRAW_MS);
    }
    this.#waiting = found;
  }

  /** @param {Found} found */
  #show(found) {
    this.#waiting = null;
    this.found = found;
    this.onChange();
  }

  /**
   * Whether the answer still holds.
   * @param {number[]} askedAfter
   * @param {number[]} moves
   */
  #follow(askedAfter, moves) {
    if (askedAfter.some((move, index) => move !== moves[index])) return false;
    this.#followed = moves.slice(askedAfter.length);
    if (!this.isFollowed) return !this.#wasCutShort;
    if (!this.found || !this.left) return false;
    if (this.found.stage) {
      this.#latest.next(); // the answer must not change under someone who is following it
      this.#wasCutShort = true;
    }
    return true;
  }

  /** Returns the signal for the next search. */
  #stop() {
    this.found = null;
    this.index = 0;
    this.#waiting = null;
    this.#asked = null;
    this.#followed = [];
    this.#wasCutShort = false;
    return this.#latest.next();
  }
}
