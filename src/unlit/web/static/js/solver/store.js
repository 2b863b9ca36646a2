// Holds the puzzle and the board that is derived from it, with the states before it for Undo.
// No DOM here.

import { changeRules, isHandheld, layoutOf, newPuzzle, request } from "./state.js";

const MOST_UNDOS = 200;

/** @type {Derived} */
export const NO_BOARD = {
  form: null,
  fromText: [],
  title: null,
  isPack: false,
  hasOwnRules: false,
  notes: [],
};

export class Store {
  state = newPuzzle();
  derived = NO_BOARD;
  /** Whether `derived` is still that of an earlier state. */
  isDeriving = true;

  /** @type {SolverState[]} */ #earlier = [];
  /** @type {string | undefined} */ #lastGesture;
  #lastRequest = "";

  /**
   * @param {() => void} onChange
   * @param {(asked: ReturnType<typeof request>) => Promise<Derived>} derive each call must
   *   cancel the one before
   */
  constructor(onChange, derive) {
    this.onChange = onChange;
    this.derive = derive;
  }

  get layout() {
    return layoutOf(this.state, this.derived);
  }

  get canUndo() {
    return (this.#movesToUndo ?? this.#earlier).length > 0;
  }

  /** A try made in Follow begins its moves afresh, and can itself be undone. */
  get #movesToUndo() {
    const { moves, learning } = this.state;
    return learning && !moves?.length ? null : moves;
  }

  /**
   * @param {SolverState} state
   * @param {string} [gesture] edits in a row that share this, such as typing in a box, undo as one
   */
  edit(state, gesture) {
    if (!gesture || gesture !== this.#lastGesture) this.#remember(gesture);
    return this.replace({ ...state, wantsClosest: false });
  }

  askForClosest() {
    this.#remember();
    return this.replace({ ...this.state, wantsClosest: true });
  }

  /**
   * @param {Form} change
   * @param {string} [gesture]
   */
  changeRules(change, gesture) {
    const state = changeRules(this.state, this.derived, change);
    // The next edit may come before the reply does, and must build on this one.
    const form = this.derived.form && { ...this.derived.form, ...change };
    this.derived = { ...this.derived, form };
    return this.edit(state, gesture);
  }

  /** @param {number[]} moves */
  follow(moves) {
    return this.replace({ ...this.state, moves });
  }

  /** A stray tap on Edit must not cost someone their place in a long answer. */
  leaveFollow() {
    if (this.state.moves?.length) this.#remember();
    return this.replace({ ...this.state, moves: null });
  }

  /** Takes back a move in Follow, and an edit in Edit. */
  undo() {
    const moves = this.#movesToUndo;
    if (moves) return this.follow(moves.slice(0, -1));
    this.#lastGesture = undefined;
    return this.replace(this.#earlier.pop() ?? this.state);
  }

  /**
   * Resolves once the board has been derived.
   * @param {SolverState} state
   */
  async replace(state) {
    if (state.id !== this.state.id) this.derived = NO_BOARD;
    this.state = state;
    const asked = request(state);
    const written = JSON.stringify([state.id, asked]);
    if (written === this.#lastRequest) return this.onChange();

    this.#lastRequest = written;
    this.isDeriving = true;
    if (!asked.brought) {
      // With no text the form is what was chosen, so it can be filled in while the engine loads.
      const form = isHandheld(state.kind) ? this.derived.form : asked.chosen;
      this.derived = { ...this.derived, form, fromText: [], hasOwnRules: false };
    }
    this.onChange();
    this.derived = await this.derive(asked);
    this.isDeriving = false;
    this.onChange();
  }

  /** @param {string} [gesture] */
  #remember(gesture) {
    this.#earlier = [...this.#earlier, this.state].slice(-MOST_UNDOS);
    this.#lastGesture = gesture;
  }
}
