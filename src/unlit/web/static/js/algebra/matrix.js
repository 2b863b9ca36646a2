// The matrix, as a table. The head of each row is a button, with one tab stop between them.

import { element, set } from "../dom.js";
import { pivotsOf } from "./system.js";
import { equation, lightName } from "./words.js";

/** @type {Record<string, number>} */
const ROWS_BY_KEY = { ArrowUp: -1, ArrowDown: 1, Home: -99, End: 99 };

/** A matrix with no more rows or buttons than this has room for larger cells. */
const MOST_IN_SMALL = 9;

export class Matrix {
  #box;
  #onRow;
  #onColumn;
  /** @type {LinearSystem | null} */ #system = null;
  #heads = element("tr");
  /** @type {HTMLTableRowElement[]} */ #lines = [];
  /** @type {HTMLButtonElement[]} */ #buttons = [];

  /**
   * @param {HTMLElement} box which scrolls
   * @param {(row: number) => unknown} onRow
   * @param {(column: number) => unknown} onColumn for a pointer; the keyboard has the board
   */
  constructor(box, onRow, onColumn) {
    this.#box = box;
    this.#onRow = onRow;
    this.#onColumn = onColumn;
    box.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {LinearSystem} system
   * @param {Equation[]} rows
   * @param {MatrixMarks} marks
   */
  show(system, rows, { picked = null, changed = [], column = null, ...shows }) {
    if (system.puzzle.code !== this.#system?.puzzle.code) this.#build(system);
    this.#system = system;
    const pivots = shows.showsPivots ? pivotsOf(rows) : [];
    const free = shows.showsFree ? system.freeColumns : [];
    const marksOf = (/** @type {number} */ at) => ({
      "data-column": at === column,
      "data-free": free.includes(at),
    });

    for (const [at, name] of system.unknowns.entries()) {
      const label = free.includes(at) && `${name}, free`;
      set(this.#heads.children[at + 1], { ...marksOf(at), "aria-label": label });
    }
    for (const [index, row] of rows.entries()) {
      const line = this.#lines[index];
      const light = shows.showsLights ? lightName(system, index) : null;
      const pivot = system.unknowns[pivots[index]];
      const label = [
        `Row ${index + 1}`,
        light && `light ${light}`,
        equation(system, row),
        pivot && `pivot ${pivot}`,
      ];
      const isFalse = row.change !== 0 && !row.entries.some(Boolean);
      set(line, {
        "data-picked": index === picked,
        "data-changed": changed.includes(index),
        "data-false": isFalse,
      });
      set(this.#buttons[index], {
        "aria-label": label.filter(Boolean).join(", "),
        "aria-current": index === picked,
        "data-light": light,
      });
      for (const [at, entry] of [...row.entries, row.change].entries()) {
        const cell = set(line.cells[at + 1], {
          ...marksOf(at),
          "data-zero": !entry,
          "data-pivot": at === pivots[index],
        });
        if (cell.textContent !== String(entry)) cell.textContent = String(entry);
      }
    }
    if (!this.#box.contains(document.activeElement)) this.#setTabStop(picked ?? 0);
    for (const row of [picked, changed[0]]) this.#reveal(this.#lines[row ?? -1], "top");
    if (column !== null) this.#reveal(this.#heads.children[column + 1], "left");
  }

  /** @param {LinearSystem} system */
  #build({ unknowns, rows }) {
    const heads = unknowns.map((name, column) => {
      const head = element("th", { scope: "col" }, name);
      head.addEventListener("click", () => this.#onColumn(column));
      return head;
    });
    const last = element("th", { scope: "col", "aria-label": "Change needed" }, "=");
    this.#heads = element("tr", {}, element("td"), ...heads, last);
    this.#buttons = rows.map((_, row) => element("button", { type: "button" }, String(row + 1)));
    this.#lines = this.#buttons.map((button, row) => {
      const cells = [...heads, last].map(() => element("td"));
      const line = element("tr", {}, element("th", { scope: "row" }, button), ...cells);
      line.addEventListener("click", () => this.#onRow(row));
      button.addEventListener("focus", () => this.#setTabStop(row));
      return line;
    });
    const parts = [element("thead", {}, this.#heads), element("tbody", {}, ...this.#lines)];
    set(this.#box, { "data-small": Math.max(heads.length, rows.length) <= MOST_IN_SMALL });
    this.#box.replaceChildren(element("table", { "aria-label": "The matrix" }, ...parts));
    this.#box.scrollTo(0, 0);
  }

  /** @param {number} row */
  #setTabStop(row) {
    for (const [index, button] of this.#buttons.entries()) button.tabIndex = index === row ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const from = this.#buttons.findIndex((button) => button.tabIndex === 0);
    if (!(event.key in ROWS_BY_KEY) || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = Math.max(0, Math.min(this.#buttons.length - 1, from + ROWS_BY_KEY[event.key]));
    this.#buttons[to].focus();
    this.#reveal(this.#lines[to], "top");
    event.preventDefault();
  }

  /**
   * Scrolls the box, but never the page, until a part is clear of the heads that stay in view.
   * @param {Element | undefined} part
   * @param {"top" | "left"} side
   */
  #reveal(part, side) {
    if (!part) return;
    const far = side === "top" ? "bottom" : "right";
    const inner = part.getBoundingClientRect();
    const start = this.#heads.children[0].getBoundingClientRect()[far];
    const lastColumn = this.#heads.children[this.#heads.children.length - 1];
    const end =
      side === "top"
        ? this.#box.getBoundingClientRect().top + this.#box.clientHeight
        : lastColumn.getBoundingClientRect().left;
    this.#box.scrollBy({
      [side]: Math.min(0, inner[side] - start) || Math.max(0, inner[far] - end),
    });
  }
}
