// The form for custom rules, built from the table of options that comes with the document.
// It is a view: its owner holds the value, and is told what changes. Text goes on as it was typed.

import { byId, element, find, set } from "../dom.js";

/** @type {RuleTable} */
const TABLE = JSON.parse(byId("rule-table").textContent);

/** The rules of Lights Out itself, with every key. */
export const USUAL_FORM = TABLE.usual;

const MOST = 64; // rows, columns or states
const LEAST_REACH = 2; // cells each way from a stencil's middle: enough for a knight's move

/** Whether backward differs from forward. @param {Form} form */
export const hasDirections = ({ states = 2, mode = "" }) =>
  !isWalk({ mode }) && (states > 2 || TABLE.modesThatStop.includes(mode));

/** Whether the player stands on a cell. @param {Form} form */
export const isWalk = ({ mode = "" }) => Boolean(TABLE.modes[mode]?.hasWalker);

export class RulesForm {
  #node = element("form", { id: "rules", class: "rules-form", novalidate: true });
  #stencil = new Stencil();
  /** As it was before the user changed it. */
  #shownMode = "";

  /**
   * @param {HTMLElement} host
   * @param {(change: Form) => unknown} onChange given only the keys that the user has changed
   */
  constructor(host, onChange) {
    const labels = TABLE.fields.flatMap(labelsFor);
    const isCheck = (/** @type {HTMLElement} */ label) => label.matches(".check");
    this.#node.append(
      ...labels.toSorted((one, other) => +isCheck(one) - +isCheck(other)),
      this.#stencil.node,
    );
    host.replaceChildren(this.#node);
    this.#node.addEventListener("submit", (event) => event.preventDefault());
    this.#node.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLElement) onChange(this.#changeAt(target));
    });
    this.show({});
  }

  /**
   * @param {Form} form
   * @param {{ part?: "grid" | "wiring" | "none", marked?: string[] }} showing a wiring has no
   *   shape, size, pattern or wrap; the labels of the marked keys get `data-marked`
   */
  show(form, { part = "grid", marked = [] } = {}) {
    /** @type {Record<string, unknown>} */
    const values = { ...USUAL_FORM, ...form };
    for (const { key } of TABLE.fields) {
      // A field that already means its value is left alone, since it may be half typed.
      const value = values[key];
      if (value !== undefined && String(this.#read(key)) !== String(value)) this.#write(key, value);
    }
    this.#shownMode = String(values.mode);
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
    const input = this.#node.querySelector("label:not([hidden]) > input:invalid");
    if (!(input instanceof HTMLInputElement)) return null;
    if (input.name === "seed") return "Seed must be a whole number, of up to 20 digits.";
    const label = input.parentElement?.textContent.trim();
    return `${label} must be a whole number from ${input.min} to ${input.max}.`;
  }

  focus() {
    const input = find("[data-key=size]:not([hidden]) input", HTMLInputElement, this.#node);
    input.focus();
    input.select();
  }

  /** @param {string} name */
  #control(name) {
    const control = find(`[name=${name}]`, HTMLElement, this.#node);
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (control);
  }

  get #shape() {
    return TABLE.shapes[this.#control("shape").value];
  }

  get #sizeNames() {
    return this.#shape.usualSize.length === 2 ? ["rows", "columns"] : ["side"];
  }

  /** A field as it stands, right or wrong. @param {string} key */
  #read(key) {
    if (key === "size") return this.#sizeNames.map((name) => this.#control(name).value).join("x");
    const control = this.#control(key);
    if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
    if (control.type === "number") return Number(control.value);
    if (key !== "pattern") return control.value;
    if (control.value === "random") return `random:${this.#control("seed").value}`;
    return control.value === "drawn" ? this.#stencil.drawing : control.value;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #write(key, value) {
    const text = Array.isArray(value) ? value.join(", ") : String(value);
    if (key === "size") {
      const sides = text.split("x");
      for (const [index, name] of this.#sizeNames.entries()) {
        this.#control(name).value = sides[index] ?? sides[0];
      }
    } else if (key === "pattern") {
      const [name, seed] = text.split(":");
      const isDrawn = /^[.#/]+$/.test(name);
      this.#control(key).value = isDrawn ? "drawn" : name;
      if (isDrawn) this.#stencil.show(name);
      if (seed !== undefined) this.#control("seed").value = seed;
    } else {
      Object.assign(
        this.#control(key),
        typeof value === "boolean" ? { checked: value } : { value: text },
      );
    }
  }

  /**
   * @param {HTMLElement} field
   * @returns {Form}
   */
  #changeAt(field) {
    const key = field.closest("label")?.dataset.key ?? "pattern"; // the stencil's boxes have none
    const change = { [key]: this.#read(key) };
    if (key === "symbols") return { ...change, states: undefined }; // Python counts them
    if (key === "mode") return { ...change, ...this.#patternForMode() };
    if (key !== "shape") return change;
    const { usualSize, patterns } = this.#shape;
    const keepsPattern = patterns.includes(this.#control("pattern").value);
    const pattern = keepsPattern ? String(this.#read("pattern")) : USUAL_FORM.pattern;
    return { ...change, size: usualSize.join("x"), pattern, wrap: false };
  }

  /** A pattern that was only the last mode's usual one gives way to the new mode's. */
  #patternForMode() {
    const before = TABLE.modes[this.#shownMode]?.pattern;
    const { pattern } = TABLE.modes[String(this.#read("mode"))];
    return pattern !== before && this.#read("pattern") === before ? { pattern } : {};
  }

  /** @param {boolean} isGrid */
  #showWhatApplies(isGrid) {
    const { canWrap, patterns } = this.#shape;
    const pattern = this.#control("pattern");
    for (const option of pattern.querySelectorAll("option")) {
      option.disabled = !patterns.includes(option.value);
    }
    const [states, mode] = [Number(this.#read("states")), String(this.#read("mode"))];
    const sizes = ["rows", "columns", "side"];
    /** @type {Record<string, boolean>} */
    const applies = {
      ...Object.fromEntries(sizes.map((name) => [name, this.#sizeNames.includes(name)])),
      seed: pattern.value === "random",
      wrap: canWrap,
      twoWay: hasDirections({ states, mode }),
    };
    for (const label of this.#node.querySelectorAll("label")) {
      const name = label.control?.getAttribute("name") ?? "";
      const field = TABLE.fields.find(({ key }) => key === label.dataset.key);
      const isOfAnotherMode = (field?.mode ?? mode) !== mode;
      label.hidden =
        applies[name] === false || isOfAnotherMode || Boolean(field?.isOfGrid && !isGrid);
    }
    this.#stencil.node.hidden = !isGrid || pattern.value !== "drawn";
  }
}

/** @param {Field} field */
function labelsFor({ key, label, menu }) {
  /**
   * @param {string} words
   * @param {HTMLElement} control
   */
  const labelled = (words, control) => element("label", { "data-key": key }, `${words} `, control);
  const usual = Object(USUAL_FORM)[key];
  if (key === "size") {
    const boxes = { rows: "Rows", columns: "Columns", side: label };
    return Object.entries(boxes).map(([name, words]) => labelled(words, numberBox(name, 1)));
  }
  if (menu) {
    const options = Object.entries(menu).map(([value, words]) =>
      element("option", { value }, words),
    );
    const chooser = labelled(label, element("select", { name: key }, ...options));
    if (key !== "pattern") return [chooser];
    const seed = {
      name: "seed",
      inputmode: "numeric",
      pattern: "[0-9]{1,20}",
      value: 1,
      required: true,
    };
    return [chooser, labelled("Seed", element("input", { ...seed, autocomplete: "off" }))];
  }
  if (typeof usual === "number") return [labelled(label, numberBox(key, usual))];
  if (typeof usual === "boolean") {
    const box = element("input", { name: key, type: "checkbox" });
    return [element("label", { "data-key": key, class: "check" }, box, ` ${label}`)];
  }
  const plainText = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return [
    labelled(label, element("input", { name: key, placeholder: "e.g. N E S W", ...plainText })),
  ];
}

/**
 * @param {string} name
 * @param {number} min
 */
const numberBox = (name, min) =>
  element("input", { name, type: "number", inputmode: "numeric", min, max: MOST, required: true });

/** Checkboxes on which a pattern is drawn. As text, it is rows such as ".#./###/.#.". */
class Stencil {
  #grid = element("div");
  node = element(
    "fieldset",
    { class: "stencil" },
    element("legend", {}, "What a press in the middle changes"),
    this.#grid,
  );
  /** @type {HTMLInputElement[][]} */ #boxes = [];

  constructor() {
    this.show(".#./###/.#.");
  }

  get drawing() {
    return this.#boxes.map((row) => row.map((box) => (box.checked ? "#" : ".")).join("")).join("/");
  }

  /** @param {string} drawing */
  show(drawing) {
    const rows = drawing.split("/");
    const middleRow = Math.floor(rows.length / 2);
    const middleColumn = Math.floor(rows[0].length / 2);
    const reach = Math.max(LEAST_REACH, middleRow, middleColumn);
    if (this.#boxes.length !== 2 * reach + 1) this.#build(reach);
    for (const [y, row] of this.#boxes.entries()) {
      for (const [x, box] of row.entries()) {
        box.checked = rows[middleRow + y - reach]?.[middleColumn + x - reach] === "#";
      }
    }
  }

  /** @param {number} reach */
  #build(reach) {
    const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
    this.#boxes = steps.map((down) => steps.map((right) => makeBox(down, right)));
    this.#grid.style.setProperty("--side", String(steps.length));
    this.#grid.replaceChildren(...this.#boxes.flat());
  }
}

/**
 * @param {number} down
 * @param {number} right
 */
function makeBox(down, right) {
  const words = [];
  if (down) words.push(`${Math.abs(down)} ${down < 0 ? "up" : "down"}`);
  if (right) words.push(`${Math.abs(right)} ${right < 0 ? "left" : "right"}`);
  const isMiddle = !words.length;
  return element("input", {
    type: "checkbox",
    class: isMiddle && "middle",
    "aria-label": isMiddle ? "the cell itself" : words.join(", "),
  });
}
