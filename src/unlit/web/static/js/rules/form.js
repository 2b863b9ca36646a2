// The form for custom rules. It is a view: its owner holds the value, and is told what changes.

import { element, find, fromTemplate, set } from "../dom.js";
import { Stencil } from "./stencil.js";

/**
 * @typedef {object} Showing
 * @property {"grid" | "wiring" | "none"} [part] a wiring has no shape, size, pattern or wrap
 * @property {string[]} [marked] keys of the value, whose labels get `data-marked`
 */

/** What the form shows for a key that its value leaves out. @satisfies {Form} */
const USUAL = {
  shape: "rectangle",
  size: "5x5",
  pattern: "plus",
  wrap: false,
  states: 2,
  goal: "off",
  mode: "free",
  twoWay: false,
  symbols: /** @type {string[]} */ ([]),
};

/** @type {Record<string, string>} */
const USUAL_SIZES = { rectangle: "5x5", row: "5", ring: "8", hexagon: "3", cube: "3" };

/** A rectangle takes every pattern. @type {Record<string, string[]>} */
const PATTERNS_OF_OTHER_SHAPES = {
  row: ["plus", "neighbours", "random", "lines", "drawn"],
  ring: ["plus", "neighbours", "random", "lines", "drawn"],
  hexagon: ["plus", "neighbours", "random", "lines"],
  cube: ["plus", "neighbours", "random"],
};

export class RulesForm {
  #node = element("form", { id: "rules", class: "rules-form", novalidate: true });
  #stencil;
  #hasExtras;

  /**
   * @param {HTMLElement} host
   * @param {(change: Form) => unknown} onChange given only the keys that the user has changed
   * @param {{ extras?: boolean }} options whether to offer the mode, two-way cells and symbols
   */
  constructor(host, onChange, { extras = false } = {}) {
    this.#node.append(fromTemplate("rules-form"));
    this.#stencil = new Stencil(find(".stencil", HTMLElement, this.#node));
    this.#hasExtras = extras;
    host.replaceChildren(this.#node);
    this.#node.addEventListener("submit", (event) => event.preventDefault());
    this.#node.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLElement) onChange(this.#changeAt(target));
    });
    this.show({});
  }

  /**
   * @param {Form} form
   * @param {Showing} showing
   */
  show(form, { part = "grid", marked = [] } = {}) {
    this.#write({ ...USUAL, ...form });
    this.#node.hidden = part === "none";
    this.#showWhatApplies(part === "grid");
    for (const label of this.#node.querySelectorAll("label")) {
      set(label, { "data-marked": marked.includes(label.dataset.key ?? "") });
    }
    for (const input of this.#node.querySelectorAll("input")) {
      set(input, { "aria-invalid": !input.validity.valid });
    }
  }

  /** What is wrong with the first field that cannot be used as it is, or null. */
  get fault() {
    const inputs = [...this.#node.querySelectorAll("label:not([hidden]) > input")];
    const input = inputs.find((input) => input.matches(":invalid"));
    if (!(input instanceof HTMLInputElement)) return null;
    if (input.name === "seed") return "Seed must be a whole number, of up to 20 digits.";
    const label = input.parentElement?.textContent.trim();
    return `${label} must be a whole number from ${input.min} to ${input.max}.`;
  }

  focus() {
    const input = this.#input(this.#select("shape").value === "rectangle" ? "rows" : "side");
    input.focus();
    input.select();
  }

  /** @param {string} name */
  #input(name) {
    return find(`input[name=${name}]`, HTMLInputElement, this.#node);
  }

  /** @param {string} name */
  #select(name) {
    return find(`select[name=${name}]`, HTMLSelectElement, this.#node);
  }

  /** The fields as they stand, right or wrong. */
  #read() {
    const shape = this.#select("shape").value;
    const rectangle = `${this.#input("rows").value}x${this.#input("columns").value}`;
    let pattern = this.#select("pattern").value;
    if (pattern === "random") pattern = `random:${this.#input("seed").value}`;
    if (pattern === "drawn") pattern = this.#stencil.drawing;
    return {
      shape,
      size: shape === "rectangle" ? rectangle : this.#input("side").value,
      pattern,
      wrap: this.#input("wrap").checked,
      states: Number(this.#input("states").value),
      goal: this.#select("goal").value,
      mode: this.#select("mode").value,
      twoWay: this.#input("twoWay").checked,
      symbols: splitSymbols(this.#input("symbols").value),
    };
  }

  /**
   * A field that already means its value is left alone, since it may be half typed.
   * @param {Form & Required<Pick<Form, keyof typeof USUAL>>} form
   */
  #write(form) {
    this.#select("shape").value = form.shape;
    this.#select("goal").value = form.goal;
    this.#select("mode").value = form.mode;
    this.#input("wrap").checked = form.wrap;
    this.#input("twoWay").checked = form.twoWay;

    const shown = this.#read();
    if (shown.size !== form.size) this.#writeSize(form.shape, form.size);
    if (shown.pattern !== form.pattern) this.#writePattern(form.pattern);
    if (shown.states !== form.states) this.#input("states").value = String(form.states);
    if (shown.symbols.join() !== form.symbols.join()) {
      this.#input("symbols").value = form.symbols.join(", ");
    }
  }

  /**
   * @param {string} shape
   * @param {string} size
   */
  #writeSize(shape, size) {
    if (shape === "rectangle") {
      const [rows, columns = rows] = size.split("x");
      this.#input("rows").value = rows;
      this.#input("columns").value = columns;
    } else {
      this.#input("side").value = size;
    }
  }

  /** @param {string} pattern */
  #writePattern(pattern) {
    const [name, seed] = pattern.split(":");
    const isDrawn = /^[.#/]+$/.test(name);
    this.#select("pattern").value = isDrawn ? "drawn" : name;
    if (isDrawn) this.#stencil.show(name);
    if (seed !== undefined) this.#input("seed").value = seed;
  }

  /**
   * @param {HTMLElement} field
   * @returns {Form}
   */
  #changeAt(field) {
    const shown = this.#read();
    const label = field.closest("label"); // the stencil's boxes have none
    const key = /** @type {keyof typeof USUAL} */ (label?.dataset.key ?? "pattern");
    if (key !== "shape") return { [key]: shown[key] };
    const { shape } = shown;
    return {
      shape,
      size: USUAL_SIZES[shape],
      pattern: takesPattern(shape, this.#select("pattern").value) ? shown.pattern : "plus",
      wrap: false,
    };
  }

  /** @param {boolean} isGrid */
  #showWhatApplies(isGrid) {
    const { shape, states, mode } = this.#read();
    const patterns = this.#select("pattern");
    for (const option of patterns.options) option.disabled = !takesPattern(shape, option.value);
    const isRectangle = isGrid && shape === "rectangle";
    const applies = {
      shape: isGrid,
      rows: isRectangle,
      columns: isRectangle,
      side: isGrid && !isRectangle,
      pattern: isGrid,
      seed: isGrid && patterns.value === "random",
      wrap: isRectangle,
      mode: this.#hasExtras,
      symbols: this.#hasExtras,
      twoWay: this.#hasExtras && (states !== 2 || mode === "bounded"),
    };
    for (const [name, isShown] of Object.entries(applies)) {
      find(`label:has([name=${name}])`, HTMLElement, this.#node).hidden = !isShown;
    }
    this.#stencil.node.hidden = !isGrid || patterns.value !== "drawn";
  }
}

/**
 * @param {string} shape
 * @param {string} pattern an option of the menu
 */
function takesPattern(shape, pattern) {
  return shape === "rectangle" || PATTERNS_OF_OTHER_SHAPES[shape].includes(pattern);
}

/**
 * Symbols are parted by commas, or else by spaces, or else each is one character.
 * @param {string} text
 */
function splitSymbols(text) {
  const trimmed = text.trim();
  let parts = [...trimmed];
  if (trimmed.includes(",")) parts = trimmed.split(",");
  else if (/\s/.test(trimmed)) parts = trimmed.split(/\s+/);
  return parts.map((part) => part.trim()).filter(Boolean);
}
