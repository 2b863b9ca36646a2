// A button over each cell of the picture, which shows what was read there and what to press.

import { counted, element, set } from "../dom.js";
import { backward } from "../presses.js";
import { ARROWS } from "./corners.js";
import { boxOfCell, lay } from "./geometry.js";
import { nameOf } from "./views.js";

/** @typedef {{ move?: number, state?: number }} SpotUse */

export class Spots {
  /** Row by row. @type {HTMLButtonElement[]} */ #nodes = [];
  /** What a tap on each means, if anything. @type {(SpotUse | null)[]} */ #uses = [];
  #columns = 1;
  #focused = 0;

  /**
   * @param {HTMLElement} host which covers the view
   * @param {(name: string, use: SpotUse, cell: number) => void} onCell
   */
  constructor(host, onCell) {
    this.host = host;
    this.onCell = onCell;
    host.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {PictureGrid} grid
   * @param {PictureBox} view
   */
  place(grid, view) {
    const { rows, columns } = grid;
    if (columns !== this.#columns || rows * columns !== this.#nodes.length) {
      this.#columns = columns;
      this.#focused = 0;
      this.#nodes = Array.from({ length: rows * columns }, (_, cell) => this.#made(cell));
      this.host.replaceChildren(...this.#nodes);
    }
    for (const [cell, node] of this.#nodes.entries()) lay(node, boxOfCell(grid, cell), view);
  }

  /**
   * While the page has no board.
   * @param {(number | null | undefined)[]} lights null for a missing cell; undefined if not known
   * @param {number} states
   * @param {string[]} doubts
   */
  preview(lights, states, doubts) {
    this.#uses = this.#nodes.map((node, cell) => {
      const name = nameOf(cell, this.#columns);
      const state = lights[cell];
      const isBinary = states === 2 && typeof state === "number";
      const words = [name];
      if (state === null) words.push("no cell");
      else if (state !== undefined && !isBinary) words.push(`state ${state}`);
      if (doubts.includes(name)) words.push("doubtful");
      set(node, { class: null, "aria-label": words.join(", "), "aria-disabled": null });
      set(node, { "aria-pressed": isBinary ? String(state === 1) : null });
      const marks = { lit: state, hole: state === null, unknown: state === undefined };
      mark(node, { ...marks, doubtful: doubts.includes(name) });
      node.children[0].textContent = isBinary ? "" : String(state ?? "");
      node.children[1].textContent = state === null ? "×" : "";
      return {};
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   * @param {string[]} doubts
   */
  show(puzzle, scene, doubts) {
    const lights = new Map(puzzle.lights.map(({ name }, light) => [name, light]));
    this.#uses = this.#nodes.map((node, cell) => {
      const name = nameOf(cell, this.#columns);
      const light = lights.get(name);
      if (light === undefined) return showHole(node, name, scene);
      return showLight(node, { puzzle, scene, light, isDoubtful: doubts.includes(name) });
    });
  }

  /** @param {number} cell */
  #made(cell) {
    const parts = [element("span", { class: "read" }), element("span", { class: "sign" })];
    const node = element("button", { type: "button", tabindex: cell ? -1 : 0 }, ...parts);
    node.addEventListener("click", () => {
      const use = this.#uses[cell];
      if (use) this.onCell(nameOf(cell, this.#columns), use, cell);
    });
    node.addEventListener("focus", () => {
      this.#nodes[this.#focused].tabIndex = -1;
      this.#focused = cell;
      node.tabIndex = 0;
    });
    return node;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const column = (this.#focused % this.#columns) + across;
    if (column < 0 || column >= this.#columns) return;
    this.#nodes[this.#focused + across + down * this.#columns]?.focus();
  }
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, unknown>} marks whether it has each class
 */
function mark(node, marks) {
  for (const [name, isOn] of Object.entries(marks)) node.classList.toggle(name, Boolean(isOn));
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {Scene} scene
 * @returns {SpotUse | null}
 */
function showHole(node, name, scene) {
  const isUsable = scene.mode === "cut";
  set(node, { class: "hole", "aria-label": `${name}, no cell`, "aria-pressed": null });
  set(node, { "aria-disabled": !isUsable });
  node.children[0].textContent = "";
  node.children[1].textContent = "×";
  return isUsable ? {} : null;
}

/**
 * @param {HTMLElement} node
 * @param {{ puzzle: Puzzle, scene: Scene, light: number, isDoubtful: boolean }} cell
 * @returns {SpotUse | null}
 */
function showLight(node, { puzzle, scene, light, isDoubtful }) {
  const { name, isLocked } = puzzle.buttons[light];
  const state = scene.lights[light];
  const presses = scene.hint?.[light] ?? 0;
  const isPressing = (scene.mode ?? "press") === "press";
  const isDone = !presses && Boolean(scene.done?.[light]);
  const isSlip = Boolean(scene.slips?.[light]?.length);
  const weight = scene.proof?.[light] ?? 0;
  const isBinary = puzzle.states === 2 && state !== null;
  const symbol = state === null ? "?" : (puzzle.symbols?.[state] ?? String(state));

  const words = [name];
  if (!isBinary) words.push(state === null ? "any state" : `state ${symbol}`);
  if (isLocked) words.push("locked");
  if (isDoubtful) words.push("doubtful");
  if (weight) words.push(puzzle.states > 2 ? `weight ${weight}` : "in the proof");
  if (isSlip) words.push("may be a slip");
  if (isDone) words.push("done");
  if (presses < 0) words.push("backward");
  if (Math.abs(presses) > 1) words.push(counted(Math.abs(presses), "time"));
  if (presses) words.push("hint");

  const isUsable = scene.mode !== "none" && !(isPressing && isLocked);
  set(node, {
    class: null,
    "aria-label": words.join(", "),
    "aria-pressed": isBinary ? String(state === 1) : null,
    "aria-disabled": !isUsable,
  });
  const marks = { lit: state, hint: presses, done: isDone, slip: isSlip, locked: isLocked };
  mark(node, { ...marks, doubtful: isDoubtful, proof: weight });
  node.children[0].textContent = isBinary ? "" : symbol;
  node.children[1].textContent = isDone ? "✓" : countOf(presses || weight, puzzle);
  if (!isUsable) return null;
  if (isPressing) return { move: presses < 0 ? backward(light) : light };
  return { state: ((state ?? -1) + 1) % puzzle.states };
}

/**
 * @param {number} presses
 * @param {Puzzle} puzzle
 */
function countOf(presses, puzzle) {
  if (presses < 0) return `−${-presses}`;
  return presses && puzzle.states > 2 ? String(presses) : "";
}
