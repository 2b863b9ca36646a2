// A text of several boards, as a sheet of thumbnails with each one's verdict.

import { call, Latest, stream } from "../api.js";
import { button, byId, counted, element, find, onClick, set } from "../dom.js";
import { download } from "../download.js";
import { thumbnail } from "../thumbnail.js";
import { chooseBoard, packRequest } from "./state.js";

const OUTCOMES = ["solvable", "impossible", "not known", "not read"];

export class PackSheet {
  /** As the boards were read, in order. @type {PackTile[]} */ #tiles = [];
  /** Those that stand in for the boards that were edited. @type {Map<number, PackTile>} */
  #edited = new Map();
  /** The one that each item of the list shows. @type {PackTile[]} */ #drawn = [];
  #size = { count: 0, isCut: false };
  #asked = { shared: "", edits: "" };
  #onlyImpossible = find("#only-impossible", HTMLInputElement);

  /**
   * @param {import("./store.js").Store} store
   * @param {AbortSignal} signal
   */
  constructor(store, signal) {
    this.store = store;
    this.latestSheet = new Latest(signal);
    this.latestEdits = new Latest(signal);
    this.#onlyImpossible.addEventListener("change", () => this.#draw());
    onClick("save-pack", async () => {
      const { state } = store;
      if (!state.brought) return;
      const { shared, edits } = packRequest(state, state.brought);
      download(await call("solver/pack-file", { ...shared, edits }, signal));
    });
    onClick("to-pack", () => {
      byId("pack").focus({ preventScroll: true });
      byId("pack").scrollIntoView();
    });
  }

  show() {
    const { state, derived, isDeriving } = this.store;
    if (isDeriving && derived.isPack) return;
    const wanted = derived.isPack && state.brought ? packRequest(state, state.brought) : null;
    const asked = {
      shared: JSON.stringify([state.id, wanted?.shared]),
      edits: JSON.stringify(wanted),
    };
    if (asked.shared !== this.#asked.shared) this.#askForSheet(wanted?.shared);
    if (asked.edits !== this.#asked.edits) this.#askForEdits(wanted);
    if (!wanted) this.#onlyImpossible.checked = false;
    this.#asked = asked;
    this.#draw();
  }

  /** @param {Calls["solver/pack"]["request"]} [shared] */
  #askForSheet(shared) {
    const signal = this.latestSheet.next();
    this.#tiles = [];
    this.#drawn = [];
    this.#size = { count: 0, isCut: false };
    byId("pack").hidden = !shared;
    byId("to-pack").hidden = !shared;
    byId("pack-tiles").replaceChildren();
    if (!shared) return;
    stream("solver/pack", shared, signal, ({ tiles, ...size }) => {
      this.#tiles.push(...tiles);
      this.#size = size;
      this.#draw();
    });
  }

  /** @param {ReturnType<typeof packRequest> | null} wanted */
  async #askForEdits(wanted) {
    const signal = this.latestEdits.next();
    const edited = new Map();
    if (wanted?.edits.length) {
      await stream(
        "solver/pack",
        { ...wanted.shared, edits: wanted.edits },
        signal,
        ({ tiles }) => {
          for (const tile of tiles) edited.set(tile.index, tile);
        },
      );
    }
    this.#edited = edited;
    this.#draw();
  }

  /** A board that has been mended stays in view among the impossible ones. */
  #draw() {
    const list = byId("pack-tiles");
    const tiles = this.#tiles.map((tile) => this.#edited.get(tile.index) ?? tile);
    for (const [index, tile] of tiles.entries()) {
      if (!this.#drawn[index]) list.append(element("li"));
      const item = list.children[index];
      if (tile !== this.#drawn[index]) item.replaceChildren(this.#tile(tile));
      const isImpossible = [tile, this.#tiles[index]].some(
        ({ outcome }) => outcome === "impossible",
      );
      set(item, { hidden: this.#onlyImpossible.checked && !isImpossible });
      set(item.children[0], { "aria-current": index === this.store.state.brought?.index });
    }
    this.#drawn = tiles;

    const { count, isCut } = this.#size;
    const tally = OUTCOMES.flatMap((outcome) => {
      const alike = tiles.filter((tile) => tile.outcome === outcome);
      return alike.length ? [`${alike.length} ${outcome}`] : [];
    });
    if (tiles.length < count) tally.push(`${count - tiles.length} to go`);
    const boards = `${isCut ? "The first " : ""}${counted(count, "board")}`;
    byId("pack-count").textContent = count
      ? `${boards}: ${tally.join(", ")}`
      : "Reading the boards";
    byId("to-pack").textContent = count ? counted(count, "board") : "All boards";
  }

  /** @param {PackTile} tile */
  #tile({ index, title, thumbnail: picture, verdict, outcome }) {
    const parts = [
      picture ? thumbnail(picture) : element("span", { class: "thumbnail" }),
      element("span", { class: "title" }, title ?? `Board ${index + 1}`),
      " ",
      element(
        "span",
        { class: "outcome" },
        this.#edited.has(index) ? `${verdict}, edited` : verdict,
      ),
    ];
    const node = button(parts, () => {
      this.store.edit(chooseBoard(this.store.state, index));
      if (byId("work").getBoundingClientRect().top < 0) byId("work").scrollIntoView();
    });
    return set(node, { class: "tile", "data-outcome": outcome });
  }
}
