// Holds the one state, with the states before it for Undo, and keeps it through a reload.

import { call, Latest, Refusal } from "../api.js";
import { forThisTab } from "../storage.js";
import { changeRules, FIRST_STATE, forget, isHandheld, layoutOf, request } from "./state.js";

const STORAGE_KEY = "solver-1";
const MOST_UNDOS = 200;

/** @type {Derived} */
const NO_BOARD = { form: null, fromText: [], title: null, isPack: false, notes: [] };

export class Store {
  state = FIRST_STATE;
  derived = NO_BOARD;
  /** Whether `derived` is still that of an earlier state. */
  isDeriving = true;

  /** @type {SolverState[]} */ #earlier = [];
  /** @type {string | undefined} */ #lastGesture;
  #lastRequest = "";
  #latest;

  /**
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    this.onChange = onChange;
    this.#latest = new Latest(signal);
  }

  get layout() {
    return layoutOf(this.state, this.derived);
  }

  get canUndo() {
    const { moves } = this.state;
    return (moves ?? this.#earlier).length > 0;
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
    const { moves } = this.state;
    if (moves) return this.follow(moves.slice(0, -1));
    this.#lastGesture = undefined;
    return this.replace(this.#earlier.pop() ?? this.state);
  }

  /**
   * Resolves once the board has been derived.
   * @param {SolverState} state
   */
  async replace(state) {
    this.state = state;
    const asked = request(state);
    const written = JSON.stringify(asked);
    if (written === this.#lastRequest) return this.onChange();

    this.#lastRequest = written;
    this.isDeriving = true;
    if (!asked.brought) {
      // With no text the form is what was chosen, so it can be filled in while the engine loads.
      const form = asked.chosen.name ? this.derived.form : asked.chosen;
      this.derived = { ...this.derived, form, fromText: [] };
    }
    this.onChange();
    this.derived = await derive(asked, this.#latest.next());
    this.isDeriving = false;
    this.onChange();
  }

  /**
   * The states of the grid or the handheld that was chosen, whatever text or wiring is on screen.
   * @param {AbortSignal} signal
   */
  async chosenStates(signal) {
    if (!isHandheld(this.state.kind)) return this.state.grid.states;
    const { puzzle } = await derive(request(forget(this.state)), signal);
    return puzzle?.states;
  }

  /** @param {string} [gesture] */
  #remember(gesture) {
    this.#earlier = [...this.#earlier, this.state].slice(-MOST_UNDOS);
    this.#lastGesture = gesture;
  }

  /** Keeps the state for this tab, with the address that it belongs to. */
  save() {
    forThisTab.write(STORAGE_KEY, { state: this.state, fragment: location.hash });
  }

  /**
   * The state that this tab last had, unless the address now names another board.
   * @returns {SolverState | null}
   */
  static saved() {
    const saved = forThisTab.read(STORAGE_KEY);
    const belongsHere = saved && (!location.hash || location.hash === saved.fragment);
    return belongsHere ? saved.state : null;
  }
}

/**
 * @param {ReturnType<typeof request>} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Derived>}
 */
async function derive(asked, signal) {
  try {
    return await call("solver/derive", asked, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...NO_BOARD, problem: { message: error.message, option: null, choices: [] } };
  }
}
