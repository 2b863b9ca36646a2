// A picture in the place of the solver's board. The panel holds where the grid is and which colour
// is which state, and tells the page what it reads. Corrections and moves are the page's own.

import { call, Latest } from "../api.js";
import { find, fromTemplate, sentence, set } from "../dom.js";
import { Corners } from "./corners.js";
import { decode } from "./decode.js";
import { boxAround, cornersOf, lay, linesOf, usualGrid } from "./geometry.js";
import { showLegend } from "./legend.js";
import { Spots } from "./spots.js";
import { newId, readingOf, views } from "./views.js";

/** The gesture of every change to the grid. */
export const PLACING = "placing";
/** That of a picture's first reading, which is none of the user's doing. */
export const FINDING = "finding";

const PAUSE_MS = 150; // so that a drag is read when it rests, and not at every step
const MOST_STATES = 8;
const MARGIN = 0.05; // round what is in view, as a share of it
const OVERHANG = 0.03; // of the picture, since its edge may cut off a corner of the grid

/**
 * @typedef {object} Listeners
 * @property {(reading: PictureReading | null, view: string, gesture?: string) => void} onReading
 *   The reading is null while there is no grid. Readings with one gesture are one step for Undo.
 * @property {(name: string, use: import("./spots.js").SpotUse) => void} onCell
 * @property {() => void} onSwap which calls `swap`, and keeps the page's corrections
 * @property {AbortSignal} signal
 */

export class PicturePanel {
  /** @type {Awaited<ReturnType<typeof decode>> | null} */ #picture = null;
  /** @type {PictureGrid | null} */ #grid = null;
  /** @type {Sight | null} */ #sight = null;
  /** @type {[Puzzle, Scene] | null} */ #shown = null;
  #states = 2;
  #view = "";
  #isPlacing = false;
  /** What the user must know about the grid, until they have seen to it. */
  #warning = "";
  #timer = 0;

  /**
   * @param {HTMLElement} host
   * @param {Listeners} listeners
   */
  constructor(host, { onReading, onCell, onSwap, signal }) {
    host.replaceChildren(fromTemplate("picture"));
    this.host = host;
    this.onReading = onReading;
    this.onSwap = onSwap;
    this.latest = new Latest(signal);
    this.latestFile = new Latest(signal);
    this.spots = new Spots(this.#part("spots"), onCell);
    this.corners = new Corners(this.#part("corners"), (corners) => this.#regrid({ corners }));
    this.#part("adjust").addEventListener("click", () => this.#togglePlacing());
    this.#part("placing").addEventListener("input", () => this.#onNumbers());
  }

  get reading() {
    return this.#sight && readingOf(this.#sight);
  }

  /**
   * Rejects, and keeps what it had, if the file is no picture.
   * @param {Blob} file
   * @param {number} states how many colours to look for
   */
  async open(file, states = 2) {
    const opening = this.latestFile.next();
    const picture = await decode(file);
    opening.throwIfAborted();
    views.clear();
    this.#view = newId();
    this.#adopt({ picture, grid: null, sight: null, states: Math.min(states, MOST_STATES) });
    this.#keep();
    this.onReading(null, this.#view);
    await this.#find();
  }

  /**
   * Goes back to how the picture was seen for a reading, and stops work on any other.
   * @param {string} id
   * @returns {boolean} false if there is no such view, or its picture is gone
   */
  recall(id) {
    const view = views.get(id);
    if (id !== this.#view) {
      this.#next();
      this.#view = id;
      if (view) this.#adopt(view);
      if (view && !view.grid) this.#find();
    }
    return Boolean(view);
  }

  /** Whether the panel's own boxes would take these. @param {Record<string, number>} numbers */
  accepts(numbers) {
    return Object.entries(numbers).every(([name, value]) => {
      const { min, max } = this.#field(name);
      return Number.isInteger(value) && value >= Number(min) && value <= Number(max);
    });
  }

  /** As if they were typed into the panel's own boxes. @param {Record<string, number>} numbers */
  setNumbers(numbers) {
    const view = views.get(this.#view);
    if (!view?.grid) {
      if (!numbers.states || !this.accepts(numbers)) return;
      this.#states = numbers.states;
      this.#find();
    } else if (this.accepts(numbers)) {
      for (const [name, value] of Object.entries(numbers)) this.#field(name).valueAsNumber = value;
      this.#isPlacing = true;
      this.#onNumbers();
    } else {
      this.#next();
      this.#adopt(view);
    }
  }

  swap() {
    if (this.#sight) this.#take({ ...this.#sight, order: [...this.#sight.order].reverse() });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   */
  show(puzzle, scene) {
    this.#shown = [puzzle, scene];
    // Follow needs the cells within reach.
    if (scene.made && this.reading && this.#isPlacing) this.#togglePlacing();
    else this.#draw();
  }

  async #find() {
    if (!this.#picture) return;
    const { request } = this.#picture;
    const signal = this.#next();
    /** @type {{ grid: PictureGrid | null, isSure?: boolean, sight?: Sight }} */
    const found = await call("picture/find", { ...request, states: this.#states }, signal);
    signal.throwIfAborted();
    this.#grid = found.grid ?? usualGrid(request);
    this.#isPlacing = !found.isSure || Boolean(found.sight?.moreLooks);
    if (!found.grid) this.#warning = "No grid was found.";
    else if (!found.isSure) this.#warning = "This grid is a guess.";
    this.#showNumbers();
    this.#take(found.sight ?? null, FINDING);
  }

  /** @param {import("./views.js").View} view */
  #adopt({ picture, grid, sight, states }) {
    this.#picture = picture;
    this.#grid = grid;
    this.#sight = sight;
    this.#states = states;
    this.#shown = null;
    this.#isPlacing = Boolean(grid) && !sight;
    this.#warning = "";
    this.#part("crop").replaceChildren(
      set(picture.shown, { role: "img", "aria-label": "Your picture" }),
    );
    this.#showNumbers();
    this.#showLegend();
    this.#draw();
  }

  #keep() {
    if (!this.#picture) return;
    const view = { picture: this.#picture, grid: this.#grid, sight: this.#sight };
    views.set(this.#view, { ...view, states: this.#states });
  }

  #showNumbers() {
    if (!this.#grid) return;
    this.#field("rows").valueAsNumber = this.#grid.rows;
    this.#field("columns").valueAsNumber = this.#grid.columns;
    this.#field("states").valueAsNumber = this.#states;
  }

  #showLegend() {
    const sight = this.#sight;
    if (!sight) return;
    showLegend(this.#part("legend"), sight, {
      onOrder: (order) => this.#take({ ...sight, order }),
      onSwap: this.onSwap,
    });
  }

  /** Cancels whatever was asked before. */
  #next() {
    clearTimeout(this.#timer);
    return this.latest.next();
  }

  #togglePlacing() {
    if (this.#isPlacing && this.#badField()?.reportValidity() === false) return;
    this.#isPlacing = !this.#isPlacing;
    this.#warning = "";
    if (this.#sight) this.#draw();
    else this.#regrid({});
  }

  #onNumbers() {
    if (this.#badField()) {
      this.#next();
      this.#draw();
      return;
    }
    this.#states = this.#field("states").valueAsNumber;
    const rows = this.#field("rows").valueAsNumber;
    this.#regrid({ rows, columns: this.#field("columns").valueAsNumber });
  }

  /** @param {Partial<PictureGrid>} change */
  #regrid(change) {
    if (!this.#grid || !this.#picture) return;
    const grid = { ...this.#grid, ...change };
    this.#grid = grid;
    this.#draw();
    if (this.#badField()) return;
    const signal = this.#next();
    const request = { ...this.#picture.request, ...grid, corners: grid.corners.flat() };
    this.#timer = setTimeout(async () => {
      /** @type {Sight} */
      const sight = await call("picture/read", { ...request, states: this.#states }, signal);
      signal.throwIfAborted();
      const old = this.#sight;
      const hasSameLooks =
        old?.colours.length === sight.colours.length && old.order.length === sight.order.length;
      this.#take(hasSameLooks ? { ...sight, order: old.order } : sight, PLACING);
    }, PAUSE_MS);
  }

  /**
   * A new reading costs the user their corrections, so only a change is told.
   * @param {Sight | null} sight
   * @param {string} [gesture]
   */
  #take(sight, gesture) {
    const old = this.reading;
    this.#sight = sight;
    const { reading } = this;
    const isNew = reading?.rows !== old?.rows || reading?.states !== old?.states;
    if (isNew) this.#view = newId();
    this.#keep();
    this.#showLegend();
    if (isNew) {
      this.#shown = null;
      this.onReading(reading, this.#view, gesture);
    }
    this.#draw();
  }

  #draw() {
    if (!this.#picture) return;
    const grid = this.#grid;
    const { width, height } = this.#picture.request;
    const whole = { left: 0, top: 0, width, height };
    const isZoomed = grid && !this.#isPlacing;
    const view = boxAround(isZoomed ? grid.corners : cornersOf(whole), MARGIN);
    this.#part("stage").style.setProperty("--shape", String(view.width / view.height));
    lay(this.#picture.shown, whole, view);

    this.#part("news").textContent = this.#news();
    this.#part("legend").hidden = !this.#sight;
    this.#part("placing").hidden = !this.#isPlacing;
    this.#part("corners").hidden = !this.#isPlacing;
    this.#part("adjust").hidden = !grid;
    this.#part("adjust").textContent = this.#isPlacing ? "The grid fits" : "Adjust grid";
    this.#part("adjust").classList.toggle("primary", this.#isPlacing);
    this.#part("spots").hidden = !this.#sight;
    this.#part("spots").inert = this.#isPlacing;

    const lines = find(".lines", SVGElement, this.host);
    set(lines, { viewBox: `${view.left} ${view.top} ${view.width} ${view.height}` });
    for (const path of lines.children) set(path, { d: grid && linesOf(grid) });
    if (!grid) return;
    this.corners.show(grid.corners, view, boxAround(cornersOf(whole), OVERHANG));
    this.spots.place(grid, view);
    if (this.#shown) this.spots.show(...this.#shown, this.#doubts());
  }

  #doubts() {
    return this.#shown?.[1].made ? [] : (this.#sight?.doubts ?? []);
  }

  #news() {
    if (!this.#grid) return "Looking for the grid…";
    const bad = this.#badField();
    if (bad) return `${bad.labels?.[0].textContent?.trim()} must be from ${bad.min} to ${bad.max}.`;
    const news = [this.#warning];
    if (this.#isPlacing) news.push("Drag the corners to the board's own, and check the numbers.");
    const seen = this.#sight?.colours.length ?? this.#states;
    if (this.#sight?.moreLooks) news.push(`There seem to be ${this.#sight.moreLooks} colours.`);
    else if (seen < this.#states)
      news.push("Not every state is in the picture: check the colours.");
    const doubts = this.#doubts();
    if (doubts.length) {
      const cells = doubts.length > 4 ? `the ${doubts.length} cells marked ?` : doubts.join(", ");
      news.push(sentence(`check ${cells}, and tap a cell to correct it`));
    }
    return news.join(" ").trim();
  }

  #badField() {
    return [...this.host.querySelectorAll("input")].find((input) => !input.validity.valid);
  }

  /** @param {string} name */
  #field(name) {
    return find(`[name=${name}]`, HTMLInputElement, this.host);
  }

  /** @param {string} name */
  #part(name) {
    return find(`.${name}`, HTMLElement, this.host);
  }
}
