// A text of several boards, as a sheet of thumbnails with each one's verdict.

import { Latest, stream } from "../api.js";
import { button, byId, counted, element, onClick, set } from "../dom.js";
import { thumbnail } from "../thumbnail.js";
import { chooseBoard, request } from "./state.js";

const OUTCOMES = ["solvable", "impossible", "not known", "not read"];

export class PackSheet {
  /** @type {PackTile[]} */ #tiles = [];
  #asked = "";
  #latest;

  /**
   * @param {import("./store.js").Store} store
   * @param {AbortSignal} signal
   */
  constructor(store, signal) {
    this.store = store;
    this.#latest = new Latest(signal);
    onClick("to-pack", () => {
      byId("pack").focus({ preventScroll: true });
      byId("pack").scrollIntoView();
    });
  }

  show() {
    const { state, derived, isDeriving } = this.store;
    if (isDeriving) return;
    // Whichever board is shown, the sheet is of the boards as choosing them would give them.
    const wanted = derived.isPack ? request(chooseBoard(state, 0)) : null;
    if (JSON.stringify(wanted) !== this.#asked) this.#ask(wanted);
    this.#markChosen();
  }

  /** @param {Calls["solver/pack"]["request"] | null} wanted */
  #ask(wanted) {
    const signal = this.#latest.next();
    this.#asked = JSON.stringify(wanted);
    this.#tiles = [];
    byId("pack").hidden = !wanted;
    byId("to-pack").hidden = !wanted;
    byId("to-pack").textContent = "All boards";
    byId("pack-count").textContent = "Reading the boards";
    byId("pack-tiles").replaceChildren();
    if (wanted) stream("solver/pack", wanted, signal, (reply) => this.#add(reply));
  }

  /** @param {PackReply} reply */
  #add({ count, isCut, tiles }) {
    for (const tile of tiles) {
      this.#tiles.push(tile);
      byId("pack-tiles").append(element("li", {}, this.#tile(tile)));
    }
    const tally = OUTCOMES.flatMap((outcome) => {
      const alike = this.#tiles.filter((tile) => tile.outcome === outcome);
      return alike.length ? [`${alike.length} ${outcome}`] : [];
    });
    if (this.#tiles.length < count) tally.push(`${count - this.#tiles.length} to go`);
    const boards = `${isCut ? "The first " : ""}${counted(count, "board")}`;
    byId("pack-count").textContent = `${boards}: ${tally.join(", ")}`;
    byId("to-pack").textContent = counted(count, "board");
    this.#markChosen();
  }

  /** @param {PackTile} tile */
  #tile({ index, title, thumbnail: picture, verdict, outcome }) {
    const parts = [
      picture ? thumbnail(picture) : element("span", { class: "thumbnail" }),
      element("span", { class: "title" }, title ?? `Board ${index + 1}`),
      " ",
      element("span", { class: "outcome" }, verdict),
    ];
    const node = button(parts, () => {
      this.store.edit(chooseBoard(this.store.state, index));
      if (byId("work").getBoundingClientRect().top < 0) byId("work").scrollIntoView();
    });
    return set(node, { class: "tile", "data-outcome": outcome });
  }

  #markChosen() {
    const chosen = this.store.state.brought?.index;
    for (const [index, node] of [...byId("pack-tiles").querySelectorAll("button")].entries()) {
      set(node, { "aria-current": index === chosen });
    }
  }
}
