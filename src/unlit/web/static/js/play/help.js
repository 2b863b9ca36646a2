// The nudge, the hint and the tutor. Following one needs no engine; leaving it asks again.

import { lessonAfter, nextPress } from "../lesson.js";
import { followed, ticked } from "../presses.js";

/**
 * Gives the way on from where a round stands.
 * @typedef {(round: import("./round.js").Round, kind: HelpKind, signal: AbortSignal) =>
 *   Promise<{ hint: Hint } | { lesson: Lesson }>} Helper
 */

export class Help {
  /** @type {HelpKind | null} */ kind = null;
  /** @type {Hint | null} */ hint = null;
  /** @type {Lesson | null} */ lesson = null;
  /** Whether the engine has yet to say how to go on from this position. */
  isWaiting = false;
  hasWandered = false;
  wasTutored = false;
  #asking = new AbortController();
  #helper;

  /**
   * @param {import("./round.js").Round} round
   * @param {Helper} helper
   * @param {() => void} onReply
   * @param {AbortSignal} signal aborts when the round is left
   */
  constructor(round, helper, onReply, signal) {
    this.round = round;
    this.onReply = onReply;
    this.#helper = helper;
    signal.addEventListener("abort", () => this.#asking.abort());
  }

  get isShown() {
    return Boolean(this.hint || this.lesson);
  }

  /** What the board marks. @returns {Pick<Scene, "hint" | "order">} */
  get marks() {
    const { hint, lesson } = this;
    if (lesson) return this.isWaiting ? {} : { hint: nextPress(this.round.opening.puzzle, lesson) };
    if (!hint || hint.undos) return {};
    if (hint.order) return { order: this.kind === "nudge" ? hint.order.slice(0, 1) : hint.order };
    if (this.kind === "hint") return { hint: hint.presses };
    const first = hint.presses.findIndex(Boolean);
    return { hint: hint.presses.map((times, button) => (button === first ? Math.sign(times) : 0)) };
  }

  /** @param {HelpKind} kind */
  toggle(kind) {
    this.kind = this.kind === kind ? null : kind;
    this.wasTutored ||= this.kind === "tutor";
    this.lesson = null;
    this.forget();
  }

  /** @param {Action} action which has just been made */
  follow(action) {
    // A nudge is for one move, once it has come. One that says to undo stays until that is done.
    const isStillWanted = this.isWaiting || (this.hint?.undos && action === "undo");
    if (this.kind === "nudge" && !isStillWanted) this.kind = null;
    if (typeof action !== "number" || !this.kind) return this.forget();
    const wasWaiting = this.isWaiting;
    const isOnTrack = this.kind === "tutor" ? this.#followLesson(action) : this.#followHint(action);
    if (!isOnTrack || wasWaiting) this.#ask();
  }

  /** For a change of position that is no single move. */
  forget() {
    this.hint = null;
    this.hasWandered = false;
    this.#ask();
  }

  /** @param {number} move */
  #followLesson(move) {
    const rest = this.lesson && !this.isWaiting ? lessonAfter(this.lesson, move) : null;
    this.lesson = rest ?? this.lesson;
    this.hasWandered = !rest;
    return Boolean(rest);
  }

  /** @param {number} move */
  #followHint(move) {
    const { hint } = this;
    const rest = hint && !hint.undos ? followed(hint, move) : null;
    if (rest || !hint || hint.order) this.hint = rest;
    else {
      // After a stray move these presses still solve the board, but fewer might.
      const presses = ticked(this.round.opening.puzzle, hint.presses, move);
      this.hint = { ...hint, presses, minimal: false };
    }
    return Boolean(rest);
  }

  async #ask() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.isWaiting = Boolean(this.kind) && !this.round.isOver;
    if (!this.kind || !this.isWaiting) return;
    try {
      const reply = await this.#helper(this.round, this.kind, signal);
      if (signal.aborted) return;
      this.hint = "hint" in reply ? reply.hint : null;
      this.lesson = "lesson" in reply ? reply.lesson : null;
    } catch (error) {
      if (!signal.aborted) this.#giveUp();
      throw error;
    }
    this.isWaiting = false;
    this.onReply();
  }

  #giveUp() {
    this.kind = null;
    this.lesson = null;
    this.forget();
    this.onReply();
  }
}
