// A picture that the user brought, shown in the board's place. The state holds only the rows that
// were read from it, so everything else treats it as one more text.

import { Refusal } from "../api.js";
import { byId, sentence } from "../dom.js";
import { BadPicture } from "../picture/decode.js";
import { FINDING, OPENING, PicturePanel, PLACING } from "../picture/panel.js";
import { toReceive, withPicture } from "./state.js";

export class PictureSlot {
  isShown = false;
  #hasPicture = false;
  /** Whether the picture that is being opened is to be the lights of this same puzzle. */
  #isForThisPuzzle = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {(name: string, use: CellUse) => void} onCell
   * @param {AbortSignal} signal
   */
  constructor(store, onCell, signal) {
    this.store = store;
    this.signal = signal;
    this.panel = new PicturePanel(byId("picture"), {
      onReading: (reading, view, change) => this.#onReading(reading, view, change),
      onCell: (name, use) => onCell(name, { move: 0, state: null, isDragged: false, ...use }),
      signal,
    });
  }

  /**
   * Follows the state, as after an Undo. The plain board stands in if the picture is gone, or if
   * the user has given it a size or states with which no picture is read, or switches of its own.
   */
  show() {
    const { picture, changes = {} } = this.store.state.brought ?? {};
    this.#hasPicture = this.panel.recall(picture?.view ?? "");
    const isGrid = this.store.derived.puzzle?.isGrid ?? true;
    this.isShown = this.#hasPicture && isGrid && this.panel.accepts(numbersOf(changes));
  }

  /**
   * The picture is read again for a new size or number of states.
   * @param {Form} change to the rules
   * @returns {string | null} if so, the gesture that the new reading will have
   */
  offer(change) {
    const isNumbers = Object.keys(change).every((key) => key === "size" || key === "states");
    if (!this.#hasPicture || !isNumbers) return null;
    this.panel.setNumbers(numbersOf(change));
    return PLACING;
  }

  /** Whether the panel has a question that the user must answer first. */
  get awaitsGrid() {
    return this.isShown && !this.panel.reading;
  }

  /** @param {Blob} file */
  async open(file, { isForThisPuzzle = false } = {}) {
    const { state, derived } = this.store;
    const keepsRules = isForThisPuzzle || toReceive(state) === state;
    this.#isForThisPuzzle = isForThisPuzzle;
    try {
      await this.panel.open(
        file,
        keepsRules ? (derived.puzzle ?? derived.form)?.states : undefined,
      );
    } catch (error) {
      if (!(error instanceof BadPicture || error instanceof Refusal)) throw error;
      byId("bring-obstacle").textContent = sentence(error.message);
    }
  }

  swap() {
    this.panel.swap();
  }

  /**
   * @param {PictureReading | null} reading
   * @param {string} view
   * @param {import("../picture/panel.js").Change} change
   */
  #onReading(reading, view, { gesture, restated }) {
    const { store } = this;
    const isAnother = gesture === OPENING && !this.#isForThisPuzzle;
    const puzzle = isAnother ? toReceive(store.state) : store.state;
    const state = withPicture(puzzle, reading, view, restated);
    if (gesture === FINDING) store.replace(state);
    else store.edit(state, gesture === OPENING ? undefined : gesture);
    if (gesture === OPENING) byId("work").scrollIntoView({ block: "nearest" });
  }
}

/**
 * By the names of the panel's boxes. The size of a shape that is no rectangle has no columns.
 * @param {Form} form
 * @returns {Record<string, number>}
 */
function numbersOf({ size, states }) {
  const [rows, columns] = size?.split("x").map(Number) ?? [];
  return { ...(size !== undefined && { rows, columns }), ...(states !== undefined && { states }) };
}
