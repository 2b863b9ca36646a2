// A board on the page: a real button for each cell, with one tab stop between them.

import { element, find, set } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {HTMLButtonElement} node
 * @property {Spot} spot
 * @property {number | null} light
 * @property {number | null} button both are null for a hole
 *
 * @typedef {object} Scene
 * @property {number[]} lights
 * @property {number[]} [hint] presses for each button
 * @property {number[]} [done] how often each button is ticked off
 * @property {string} [doneLabel]
 * @property {number[]} [proof] a weight for each light
 * @property {number[][]} [slips] for each light, the states that would make the board solvable
 * @property {"press" | "paint" | "cut" | "none"} [mode] what a click does; by default, press
 */

const HUES = 5;
const MOST_NAMED = 13; // cells across, beyond which a name in a cell is too small to read

/** @param {number} state */
export const hue = (state) => (state ? ((state - 1) % HUES) + 1 : null);

export class Board {
  /** @type {Cell[]} */ #cells = [];
  /** @type {Puzzle | null} */ #puzzle = null;
  /** @type {Scene["mode"]} */ #mode = "press";
  /** @type {Set<Cell> | null} */ #stroke = null;
  /** @type {Cell | undefined} */ #hovered;

  /**
   * @param {HTMLElement} node
   * @param {(cell: Cell, isDragged: boolean) => void} onUse
   */
  constructor(node, onUse) {
    this.node = set(node, { class: "board", role: "group" });
    this.onUse = onUse;
    node.addEventListener("keydown", (event) => this.#onKey(event));
    node.addEventListener("click", (event) => {
      // A pointer has done its painting already. A click without one is a key or a screen reader.
      if (!this.#paints || event.detail === 0) this.#use(this.#cellAt(event.target), false);
    });
    node.addEventListener("pointerdown", (event) => {
      if (!this.#paints || event.button !== 0) return;
      this.#stroke = new Set();
      this.#paint(event);
    });
    node.addEventListener("pointermove", (event) => {
      if (this.#stroke && event.buttons) this.#paint(event);
      else this.#stroke = null;
    });
    node.addEventListener("pointerover", (event) => {
      this.#hovered = event.pointerType === "touch" ? undefined : this.#cellAt(event.target);
      this.#preview(this.#hovered);
    });
    node.addEventListener("pointerleave", () => {
      this.#hovered = undefined;
      this.#preview(undefined);
    });
    node.addEventListener("focusout", () => this.#preview(this.#hovered));
    node.addEventListener("focusin", (event) => {
      const cell = this.#cellAt(event.target);
      for (const other of this.#cells) set(other.node, { tabindex: other === cell ? 0 : -1 });
      if (cell?.node.matches(":focus-visible")) this.#preview(cell);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   */
  show(puzzle, scene) {
    const mode = scene.mode ?? "press";
    if (puzzle !== this.#puzzle || (mode === "cut") !== (this.#mode === "cut")) {
      this.#build(puzzle, mode === "cut");
    }
    this.#mode = mode;
    if (mode !== "press") this.#preview(undefined);
    set(this.node, { "data-paints": this.#paints });
    for (const cell of this.#cells) this.#draw(cell, puzzle.states, scene);
  }

  /** For when the words on the page name cells. @param {boolean} isWanted */
  showNames(isWanted) {
    set(this.node, { "data-named": isWanted });
  }

  focus() {
    find('[tabindex="0"]', HTMLElement, this.node).focus({ preventScroll: true });
  }

  get #paints() {
    return this.#mode === "paint" || this.#mode === "cut";
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} showsHoles
   */
  #build(puzzle, showsHoles) {
    const focused = this.#cellAt(document.activeElement)?.spot.name;
    const { lights, buttons, holes, hasOwnButtons } = puzzle;
    this.#puzzle = puzzle;
    this.#cells = [
      ...lights.map((spot, index) => makeCell(puzzle, spot, index, hasOwnButtons ? null : index)),
      ...(hasOwnButtons ? buttons : []).map((spot, index) => makeCell(puzzle, spot, null, index)),
      ...(showsHoles ? holes : []).map((spot) => makeCell(puzzle, spot, null, null)),
    ];
    if (showsHoles) this.#cells.sort((a, b) => a.spot.y - b.spot.y || a.spot.x - b.spot.x);
    frame(this.node, puzzle, puzzle.height);
    this.node.replaceChildren(...this.#cells.map((cell) => cell.node));
    const first = this.#cells.find((cell) => cell.spot.name === focused) ?? this.#cells[0];
    first.node.tabIndex = 0;
    if (focused) this.focus();
  }

  /**
   * @param {Cell} cell
   * @param {number} states
   * @param {Scene} scene
   */
  #draw(cell, states, scene) {
    const { node, light, button } = cell;
    const state = light === null ? null : scene.lights[light];
    const weight = light === null ? 0 : scene.proof?.[light];
    const isSlip = light !== null && Boolean(scene.slips?.[light].length);
    const times = button === null ? 0 : scene.hint?.[button];
    const done = button === null || times ? 0 : scene.done?.[button];
    const words = [
      cell.spot.name,
      light === null && (button === null ? "removed" : "button"),
      states > 2 && state !== null && `state ${state}`,
      weight && (states > 2 ? `weight ${weight} in the proof` : "in the proof"),
      isSlip && "possible slip",
      done && (scene.doneLabel ?? "done"),
      times && times > 1 && `press ${times} times`,
      times && "hint",
    ];
    set(node, {
      "aria-label": words.filter(Boolean).join(", "),
      "aria-pressed": states === 2 && state !== null ? String(state === 1) : null,
      "aria-disabled": !this.#isUsable(cell),
      "data-hue": hue(state ?? 0),
      "data-mark": (times && "hint") || (weight && "proof") || (done && "done") || null,
    });
    node.classList.toggle("slip", isSlip);
    set(node.children[0], { "data-text": states > 2 && state ? state : null });
    const number = states > 2 && (times || weight);
    set(node.children[1], { "data-text": number || (done ? (done > 1 ? done : "✓") : null) });
  }

  /** @param {Cell} cell */
  #isUsable({ light, button }) {
    const usable = { press: button !== null, paint: light !== null, cut: true, none: false };
    return usable[this.#mode ?? "press"];
  }

  /** @param {EventTarget | null} target */
  #cellAt(target) {
    const node = target instanceof Element ? target.closest(".cell") : null;
    return this.#cells.find((cell) => cell.node === node);
  }

  /**
   * @param {Cell | undefined} cell
   * @param {boolean} isDragged
   */
  #use(cell, isDragged) {
    if (cell && this.#isUsable(cell)) this.onUse(cell, isDragged);
  }

  /** @param {PointerEvent} event */
  #paint(event) {
    const cell = this.#cellAt(document.elementFromPoint(event.clientX, event.clientY));
    if (!cell || !this.#stroke || this.#stroke.has(cell)) return;
    this.#stroke.add(cell);
    this.#use(cell, this.#stroke.size > 1);
  }

  /** @param {Cell | undefined} cell */
  #preview(cell) {
    const button = this.#mode === "press" ? (cell?.button ?? -1) : -1;
    const reached = new Set(this.#puzzle?.buttons[button]?.changes);
    for (const { node, light } of this.#cells)
      node.classList.toggle("reached", reached.has(light ?? -1));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const from = this.#cellAt(event.target);
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = neighbour(this.#cells, from, event.key, this.#puzzle);
    if (!to) return;
    event.preventDefault();
    to.node.focus();
  }
}

/**
 * Left and right go through the cells in order, so that none is out of reach.
 * @param {Cell[]} cells
 * @param {Cell} from
 * @param {string} key
 * @param {Puzzle | null} puzzle
 */
function neighbour(cells, from, key, puzzle) {
  if (key === "Home" || key === "End") return cells.at(key === "Home" ? 0 : -1);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step) return undefined;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const next = cells[(cells.indexOf(from) + step + cells.length) % cells.length];
    const isRectangle = puzzle?.isGrid && cells.length === puzzle.width * puzzle.height;
    return isRectangle && next.spot.x !== from.spot.x + step ? from : next;
  }
  /** @param {Cell} cell */
  const distance = ({ spot }) =>
    Math.abs(spot.y - from.spot.y) + 3 * Math.abs(spot.x - from.spot.x);
  const ahead = cells.filter(({ spot }) => (spot.y - from.spot.y) * step > 0.01);
  return ahead.sort((a, b) => distance(a) - distance(b))[0] ?? from;
}

/**
 * @param {HTMLElement} node
 * @param {Puzzle} puzzle
 * @param {number} height
 */
function frame(node, puzzle, height) {
  set(node, { "data-outline": puzzle.outline, "data-many": puzzle.states > 2 });
  node.style.setProperty("--across", String(puzzle.width));
  node.style.setProperty("--down", String(height + (puzzle.isGrid ? 0 : 0.3))); // room for names
}

/**
 * @template {HTMLElement} T
 * @param {T} node
 * @param {Spot} spot
 */
function place(node, spot) {
  node.style.setProperty("--x", String(spot.x));
  node.style.setProperty("--y", String(spot.y));
  return node;
}

/**
 * @param {Puzzle} puzzle
 * @param {Spot} spot
 * @param {number | null} light
 * @param {number | null} button
 * @returns {Cell}
 */
function makeCell(puzzle, spot, light, button) {
  const kind = light !== null ? "cell" : button !== null ? "cell switch" : "cell hole";
  const parts = [element("span", { class: "lamp" }), element("span", { class: "mark" })];
  if (!puzzle.isGrid) parts.push(element("span", { class: "name" }, spot.name));
  else if (puzzle.width <= MOST_NAMED)
    parts.push(element("span", { class: "place", "data-text": spot.name }));
  const node = element("button", { type: "button", class: kind, tabindex: -1 }, ...parts);
  return { node: place(node, spot), spot, light, button };
}

/**
 * Draws the goal in a figure, unless the goal is all off.
 * @param {HTMLElement} figure
 * @param {Puzzle} puzzle
 */
export function showGoal(figure, puzzle) {
  const { goal, lights, states } = puzzle;
  figure.hidden = goal?.every((state) => !state) ?? false;
  find("figcaption", HTMLElement, figure).textContent = goal
    ? "Goal"
    : "Goal: any one state, as here";
  const picture = goal ?? lights.map(() => 1);
  const words = lights.flatMap(({ name }, light) =>
    picture[light] ? [states > 2 ? `${name} at ${picture[light]}` : name] : [],
  );
  const cells = lights.map((spot, light) => {
    const lamp = element("span", {
      class: "lamp",
      "data-text": (states > 2 && picture[light]) || null,
    });
    return place(element("span", { class: "cell", "data-hue": hue(picture[light]) }, lamp), spot);
  });
  const label = `Lit: ${words.length === lights.length && states === 2 ? "all" : words.join(", ")}`;
  const node = element("div", { class: "board", role: "img", "aria-label": label }, ...cells);
  frame(node, puzzle, puzzle.hasOwnButtons ? (lights.at(-1)?.y ?? 0) + 0.2 : puzzle.height);
  find(".tray", HTMLElement, figure).replaceChildren(node);
}
