// The state of the lesson, kept in step with the engine and with the address.

import { call } from "../api.js";
import { pushFragment, replaceFragment } from "../router.js";
import { fragmentOf, textOf } from "./place.js";

export class Lesson {
  /** Null until a board has been opened, and after one is refused. @type {LessonState | null} */
  state = null;
  /** Draws the state. For a change that is only to what is picked, call it yourself. */
  render;
  signal;
  #queue = Promise.resolve();
  #timesOpened = 0;

  /**
   * @param {() => void} render
   * @param {AbortSignal} signal
   */
  constructor(render, signal) {
    this.render = render;
    this.signal = signal;
  }

  /** Goes to a place that the address already names. @param {LessonPlace | null} place */
  open(place) {
    this.#timesOpened += 1;
    return this.#inTurn(async () => {
      const before = this.state;
      this.state = null;
      if (place) this.state = await this.#stateAt(place, before);
    });
  }

  /**
   * @param {LessonChange} change
   * @param {"replace" | "push" | "leave"} address what to do with it
   */
  change(change, address = "replace") {
    const timesOpened = this.#timesOpened;
    return this.#inTurn(async () => {
      if (!this.state) return;
      this.state = await this.#stateAt(
        { ...this.state, ...(await change(this.state)) },
        this.state,
      );
      this.signal.throwIfAborted();
      const hasGoneElsewhere = timesOpened !== this.#timesOpened;
      if (address === "leave" || hasGoneElsewhere) return;
      (address === "push" ? pushFragment : replaceFragment)(fragmentOf(this.state));
    });
  }

  /**
   * One thing at a time, so that a quick second tap builds on the first.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work).finally(() => this.signal.aborted || this.render());
    this.#queue = done.catch(() => {});
    return done.then(); // a promise of its own, whose failure is not yet handled
  }

  /**
   * @param {LessonPlace} place
   * @param {LessonState | null} known
   * @returns {Promise<LessonState>}
   */
  async #stateAt(place, known) {
    const { code, own } = place;
    const isKnown = known && code === known.code && textOf(own) === textOf(known.own);
    const system = isKnown
      ? known.system
      : await call("algebra/system", { code, own }, this.signal);
    // The steps give the solution away, which the records must know before it is seen.
    const wasShown = known?.code === code && known.stage !== "matrix";
    if (place.stage !== "matrix" && !wasShown) await call("solver/open", { code }, this.signal);
    const step = Math.max(0, Math.min(place.step, system.steps.length));
    const free = system.freeColumns.map((_, n) => (place.free[n] ?? 0) % system.puzzle.states);
    return { ...place, system, step, free };
  }
}
