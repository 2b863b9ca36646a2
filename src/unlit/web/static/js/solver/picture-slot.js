// A picture that the user brought, shown in the board's place. The state holds only the rows that
// were read from it, so everything else treats it as one more text.

import { Refusal } from "../api.js";
import { byId, sentence } from "../dom.js";
import { BadPicture } from "../picture/decode.js";
import { FINDING, OPENING, PicturePanel, PLACING } from "../picture/panel.js";
import { bringPicture, setLights } from "./state.js";

export class PictureSlot {
  isShown = false;
  #hasPicture = false;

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
   * the user has given it a size or states with which no picture is read.
   */
  show() {
    const { picture, changes = {} } = this.store.state.brought ?? {};
    this.#hasPicture = this.panel.recall(picture?.view ?? "");
    this.isShown = this.#hasPicture && this.panel.accepts(numbersOf(changes));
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
  async open(file) {
    try {
      await this.panel.open(file, await this.store.chosenStates(this.signal));
    } catch (error) {
      if (!(error instanceof BadPicture || error instanceof Refusal)) throw error;
      byId("bring-obstacle").textContent = sentence(error.message);
    }
  }

  swap() {
    this.panel.swap();
  }

  /**
   * The user's corrections follow their colours, so that none is lost when those change meaning.
   * @param {PictureReading | null} reading
   * @param {string} view
   * @param {import("../picture/panel.js").Change} change
   */
  #onReading(reading, view, { gesture, restated }) {
    const { store } = this;
    const { lights, brought } = store.state;
    let state = bringPicture(store.state, reading, view);
    if (restated && state.brought) {
      const { states: _, ...changes } = brought?.changes ?? {};
      state = setLights(
        { ...state, brought: { ...state.brought, changes } },
        lights.map(([name, old]) => [name, restated[old]]),
      );
    }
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
