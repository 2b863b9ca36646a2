// A picture in the place of the solver's board. The panel asks what it must, about the grid, the
// colours and any unclear cell, and only then gives the page a reading. From there on, corrections
// and moves are the page's own.

import { call, Latest } from "../api.js";
import { button, find, fromTemplate, sentence, set } from "../dom.js";
import { Corners } from "./corners.js";
import { decode } from "./decode.js";
import { boxAround, cornersOf, lay, linesOf, usualGrid } from "./geometry.js";
import { legend, litQuestion, looksQuestion } from "./legend.js";
import { Spots } from "./spots.js";
import {
  firstView,
  lightsOf,
  likelyMeanings,
  newId,
  questionOf,
  readingOf,
  restated,
  statesOf,
  views,
  withNextLook,
  withSight,
} from "./views.js";

/** The gesture of bringing a picture. */
export const OPENING = "opening";
/** That of finding its grid, which is none of the user's doing. */
export const FINDING = "finding";
/** That of every change to the grid. */
export const PLACING = "placing";

const PAUSE_MS = 150; // so that a drag is read when it rests, and not at every step
const MOST_STATES = 8;
const MARGIN = 0.05; // round what is in view, as a share of it
const OVERHANG = 0.03; // of the picture, since its edge may cut off a corner of the grid

/** @typedef {import("./views.js").View} View */

/**
 * @typedef {object} Change
 * @property {string} [gesture] readings with one gesture are one step for Undo
 * @property {number[]} [restated] what each state has become, if only the colours' meanings changed
 */

/**
 * @typedef {object} Listeners
 * @property {(reading: PictureReading | null, view: string, change: Change) => void} onReading
 *   The reading is null while the panel has a question.
 * @property {(name: string, use: import("./spots.js").SpotUse) => void} onCell
 * @property {AbortSignal} signal
 */

export class PicturePanel {
  /** @type {View | null} */ #view = null;
  /** The view's, or the one that is being placed and has not been read. @type {PictureGrid | null} */
  #grid = null;
  /** @type {[Puzzle, Scene] | null} */ #shown = null;
  /** What the user has opened. @type {"grid" | "looks" | null} */ #editing = null;
  /** Changes that take effect with the next reading. @type {Partial<View>} */ #unread = {};
  #id = "";
  #timer = 0;

  /**
   * @param {HTMLElement} host
   * @param {Listeners} listeners
   */
  constructor(host, { onReading, onCell, signal }) {
    host.replaceChildren(fromTemplate("picture"));
    this.host = host;
    this.onReading = onReading;
    this.latest = new Latest(signal);
    this.latestFile = new Latest(signal);
    this.spots = new Spots(this.#part("spots"), (name, use, cell) =>
      this.reading ? onCell(name, use) : this.#answerWith(cell),
    );
    this.corners = new Corners(this.#part("corners"), (corners) => this.#regrid({ corners }));
    this.#part("adjust").addEventListener("click", () => this.#togglePlacing());
    this.#part("placing").addEventListener("input", (event) => this.#onNumbers(event.target));
  }

  get reading() {
    return this.#view && readingOf(this.#view);
  }

  /**
   * Rejects, and keeps what it had, if the file is no picture.
   * @param {Blob} file
   * @param {number} states if the user has chosen them
   */
  async open(file, states = 2) {
    const opening = this.latestFile.next();
    const picture = await decode(file);
    opening.throwIfAborted();
    const view = firstView(picture, Math.min(states, MOST_STATES));
    views.clear();
    this.#adopt(newId(), view);
    this.onReading(null, this.#id, { gesture: OPENING });
    await this.#find(view);
  }

  /**
   * Goes back to how the picture was seen for a reading, and stops work on any other.
   * @param {string} id
   * @returns {boolean} false if there is no such view, or its picture is gone
   */
  recall(id) {
    const view = views.get(id) ?? null;
    if (id !== this.#id) {
      this.#adopt(id, view);
      if (view && !view.grid) this.#find(view);
    }
    return Boolean(view);
  }

  /** Whether a picture can be read with these. @param {Record<string, number>} numbers */
  accepts(numbers) {
    return Object.entries(numbers).every(([name, value]) => {
      const { min, max } = this.#field(name);
      return Number.isInteger(value) && value >= Number(min) && value <= Number(max);
    });
  }

  /** Reads it again with the rules' rows, columns or states. @param {Record<string, number>} numbers */
  setNumbers(numbers) {
    const view = this.#view;
    if (!view) return;
    const { states, ...size } = numbers;
    const isNew = states && states !== this.reading?.states;
    /** @type {Partial<View>} */
    const change = isNew ? { states, colours: "all", meanings: null } : {};
    if (!view.grid) {
      if (isNew && this.accepts(numbers)) this.#find({ ...view, ...change });
    } else if (this.accepts(numbers)) {
      if (size.rows) this.#editing = "grid";
      this.#showNumbers({ ...view.grid, ...size }, view);
      this.#regrid(size, change);
    } else this.#adopt(this.#id, view);
  }

  /** Reverses the order of the states. */
  swap() {
    const last = (this.reading?.states ?? 2) - 1;
    const meanings = this.#view?.meanings;
    if (meanings) this.#mean(meanings.map((state) => (state === null ? null : last - state)));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   */
  show(puzzle, scene) {
    this.#shown = [puzzle, scene];
    // Follow needs the cells within reach.
    if (scene.made && this.reading && this.#editing === "grid") this.#togglePlacing();
    else this.#draw();
  }

  /** What is being asked of the user, if anything. */
  get #question() {
    return this.#editing ?? (this.#view && questionOf(this.#view));
  }

  /** @param {View} view */
  async #find(view) {
    const { request } = view.picture;
    const signal = this.#next();
    const asked = { ...request, states: view.states, looks: view.colours };
    const found = await call("picture/find", asked, signal);
    signal.throwIfAborted();
    const warning = found.grid ? (found.doubt ?? "") : "no grid was found";
    this.#grid = found.grid ?? usualGrid(request);
    const seen = withSight({ ...view, grid: this.#grid, warning }, found.sight ?? null);
    this.#showNumbers(this.#grid, seen);
    this.#take(seen, { gesture: FINDING });
    this.#part("adjust").scrollIntoView({ block: "nearest" }); // it comes after any question
  }

  /**
   * @param {string} id
   * @param {View | null} view
   */
  #adopt(id, view) {
    this.#next();
    this.#id = id;
    this.#view = view;
    this.#grid = view?.grid ?? null;
    this.#shown = null;
    this.#editing = null;
    this.#unread = {};
    if (!view) return;
    views.set(id, view);
    const canvas = set(view.picture.shown, { role: "img", "aria-label": "Your picture" });
    this.#part("crop").replaceChildren(canvas);
    if (view.grid) this.#showNumbers(view.grid, view);
    this.#drawAll();
  }

  /**
   * A new reading costs the user their corrections, so only a change is told.
   * @param {View} view
   * @param {Change} [change]
   */
  #take(view, change = {}) {
    const old = this.reading;
    this.#view = view;
    const { reading } = this;
    const isNew = reading?.rows !== old?.rows || reading?.states !== old?.states;
    if (isNew) this.#id = newId();
    views.set(this.#id, view);
    if (isNew) {
      this.#shown = null;
      this.onReading(reading, this.#id, change);
    }
    this.#drawAll();
  }

  /** @param {Meanings} meanings */
  #mean(meanings) {
    const view = this.#view;
    if (!view) return;
    this.#editing = null;
    this.#take({ ...view, meanings }, this.reading ? { restated: restated(view, meanings) } : {});
  }

  /** A tap on a cell, while there is a question. @param {number} cell */
  #answerWith(cell) {
    const view = this.#view;
    const look = view?.cells[cell] ?? null;
    if (view && this.#question === "cells") this.#take(withNextLook(view, cell));
    else if (view && this.#question === "lit" && look !== null) {
      this.#mean(likelyMeanings(view).map((_, other) => Number(other === look)));
    } else if (look !== null) this.host.querySelectorAll("select")[look]?.focus();
  }

  /** Cancels whatever was asked before. */
  #next() {
    clearTimeout(this.#timer);
    return this.latest.next();
  }

  #togglePlacing() {
    const view = this.#view;
    const isPlacing = this.#question === "grid";
    if (!view || (isPlacing && this.#badField()?.reportValidity() === false)) return;
    this.#editing = isPlacing ? null : "grid";
    if (!isPlacing) this.#drawAll();
    else if (view.sight && view.grid === this.#grid) this.#take({ ...view, warning: "" });
    else this.#regrid({}, { warning: "" });
  }

  /** @param {EventTarget | null} box the one that was typed in */
  #onNumbers(box) {
    const [rows, columns, colours] = ["rows", "columns", "states"].map(
      (name) => this.#field(name).valueAsNumber,
    );
    if (!this.#badField()) {
      this.#regrid({ rows, columns }, box === this.#field("states") ? { colours } : {});
      return;
    }
    this.#next();
    this.#draw();
  }

  /**
   * @param {Partial<PictureGrid>} move
   * @param {Partial<View>} [change]
   */
  #regrid(move, change = {}) {
    if (!this.#grid || !this.#view) return;
    const grid = { ...this.#grid, ...move };
    this.#grid = grid;
    this.#unread = { ...this.#unread, ...change };
    this.#draw();
    if (this.#badField()) return;
    const signal = this.#next();
    this.#timer = setTimeout(async () => {
      if (!this.#view) return;
      const { picture, states, colours } = { ...this.#view, ...this.#unread };
      const asked = { ...picture.request, ...grid, corners: grid.corners.flat() };
      const sight = await call("picture/read", { ...asked, states, looks: colours }, signal);
      signal.throwIfAborted();
      const view = withSight({ ...this.#view, ...this.#unread, grid }, sight);
      this.#unread = {};
      if (colours === "all") this.#showNumbers(grid, view);
      this.#take(view, { gesture: PLACING });
    }, PAUSE_MS);
  }

  /**
   * @param {PictureGrid} grid
   * @param {View} view
   */
  #showNumbers({ rows, columns }, { sight }) {
    this.#field("rows").valueAsNumber = rows;
    this.#field("columns").valueAsNumber = columns;
    this.#field("states").valueAsNumber = Math.max(2, sight?.colours.length ?? 0);
  }

  /** The controls below the picture are made anew, so the focus is kept by hand. */
  #drawAll() {
    const host = this.#part("legend");
    const focused = [...host.children].findIndex((node) => node.contains(document.activeElement));
    const count = host.children.length;
    host.replaceChildren(...this.#controls());
    this.#draw();
    if (focused < 0) return;
    const heir = host.children[host.children.length === count ? focused : 0];
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }

  #controls() {
    const view = this.#view;
    if (!view || this.#question === "grid") return [];
    if (this.#question === "lit") return litQuestion(view, (meanings) => this.#mean(meanings));
    if (this.#question === "looks") return looksQuestion(view, (meanings) => this.#mean(meanings));
    if (this.#question === "cells") {
      const confirm = () => this.#take({ ...view, isChecked: true });
      return [set(button(["The cells are right"], confirm), { class: "primary" })];
    }
    const onEdit = () => {
      this.#editing = "looks";
      this.#drawAll();
    };
    return legend(view, { onEdit, onSwap: () => this.swap() });
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const grid = this.#grid;
    const isPlacing = Boolean(grid) && this.#question === "grid";
    const { width, height } = view.picture.request;
    const whole = { left: 0, top: 0, width, height };
    const box = boxAround(grid && !isPlacing ? grid.corners : cornersOf(whole), MARGIN);
    this.#part("stage").style.setProperty("--shape", String(box.width / box.height));
    lay(view.picture.shown, whole, box);

    set(this.#part("picture"), { "data-question": this.#question });
    this.#part("news").textContent = this.#news(view);
    this.#part("placing").hidden = !isPlacing;
    this.#part("corners").hidden = !isPlacing;
    this.#part("adjust").hidden = !grid;
    this.#part("adjust").textContent = isPlacing ? "The grid fits" : "Adjust grid";
    this.#part("adjust").classList.toggle("primary", isPlacing);
    this.#part("spots").hidden = !view.sight;
    this.#part("spots").inert = isPlacing;

    const lines = find(".lines", SVGElement, this.host);
    set(lines, { viewBox: `${box.left} ${box.top} ${box.width} ${box.height}` });
    for (const path of lines.children) set(path, { d: grid && linesOf(grid) });
    if (!grid) return;
    this.corners.show(grid.corners, box, boxAround(cornersOf(whole), OVERHANG));
    this.spots.place(grid, box);
    if (this.#shown && this.reading) this.spots.show(...this.#shown, this.#doubts(view));
    else {
      // A guess at which look is lit would only invite the user to agree with it.
      const lights = this.#question === "lit" ? view.cells.map(unknown) : lightsOf(view);
      const states = statesOf(view, view.meanings ?? likelyMeanings(view));
      this.spots.preview(lights, states, this.#doubts(view));
    }
  }

  /** @param {View} view */
  #doubts(view) {
    if (this.#question === "cells") return view.sight?.unclear ?? [];
    return this.#shown?.[1].made ? [] : (this.reading?.doubts ?? []);
  }

  /** @param {View} view */
  #news(view) {
    if (!this.#grid) return "Looking for the grid…";
    const bad = this.#badField();
    if (bad) return `${bad.labels?.[0].textContent?.trim()} must be from ${bad.min} to ${bad.max}.`;
    const looks = view.sight?.colours.length ?? 0;
    if (this.#question === "grid") {
      const advice = "Drag the corners to the board's own, and check the numbers.";
      return view.warning ? `${sentence(view.warning)} ${advice}` : advice;
    }
    if (this.#question === "lit") {
      return looks === 1 ? "Every cell looks alike. Are they lit?" : "Which of these is lit?";
    }
    if (this.#question === "looks") {
      const seen = looks === 1 ? "There is one colour." : `There are ${looks} colours.`;
      return `${seen} Number them in the order that presses give.`;
    }
    const doubts = this.#doubts(view);
    const cells = doubts.length > 4 ? `the ${doubts.length} cells marked ?` : doubts.join(", ");
    return doubts.length ? sentence(`check ${cells}, and tap a cell to correct it`) : "";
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

/** @param {number | null} look */
const unknown = (look) => (look === null ? null : undefined);
