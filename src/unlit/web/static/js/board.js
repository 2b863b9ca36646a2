// A board on the page: a real button for each cell, with one tab stop between them.
// It shows the scene that its page gives it, and tells the page what the user asks of a cell.

import { drawCell, hintFor, isUsable, makeCells } from "./board/cell.js";
import { chooseState } from "./board/chooser.js";
import { Floor } from "./board/floor.js";
import { goesRound, paintChoices, wantedMove, wantedState } from "./board/intent.js";
import { keyGesture, neighbour } from "./board/keyboard.js";
import { frame, layOut } from "./board/layout.js";
import { Pointer } from "./board/pointer.js";
import { rulers } from "./board/rulers.js";
import { Zoom } from "./board/zoom.js";
import { button, element, set } from "./dom.js";
import { feedback } from "./feedback.js";
import { notice } from "./notices.js";
import { objection } from "./presses.js";
import { STRAIGHT, stepTowards, walkerAt } from "./walks.js";

export { showGoal } from "./board/goal.js";

/** @typedef {BoardCell} Cell */

/** Long enough to read one line. */
const REFUSAL_MS = 2500;
let refusalTimer = 0;

export class Board {
  #onUse;
  #zoom;
  #surface = element("div", { class: "board" });
  #floor = new Floor();
  #reverse = button(["↺ Press backward"], () => this.#setReversed(!this.#isReversed));
  #isReversed = false;
  /** @type {Cell[]} */ #cells = [];
  /** @type {{ puzzle: Puzzle, scene: Scene, look: Look } | null} */ #shown = null;
  /** The state that a drag spreads. @type {number | null} */ #brush = null;
  /** The cells that a hint last marked as next. */ #marks = "";
  /** Where the walker was last seen. @type {Cell | null} */ #followed = null;

  /**
   * @param {HTMLElement} node an empty child of a `.tray`
   * @param {(cell: Cell, use: CellUse) => unknown} onUse
   * @param {{ startsWhole?: boolean }} options for a board that is more to look at than to press
   */
  constructor(node, onUse, { startsWhole = false } = {}) {
    this.node = set(node, { class: "board-window", role: "group" });
    this.#onUse = onUse;
    this.#zoom = new Zoom(node, startsWhole);
    this.#reverse.hidden = true;
    node.replaceChildren(this.#surface);
    node.after(element("div", { class: "board-tools" }, this.#reverse, this.#zoom.control));

    new Pointer(node.parentElement ?? node, {
      cellAt: (target) => this.#cellAt(target),
      use: (cell, gesture) => this.#use(cell, gesture),
      preview: (cell) => this.#preview(cell),
      isPressing: () => this.#mode === "press",
      isTwoWay: () => Boolean(this.#shown?.puzzle.twoWay),
      takesStrokes: () => this.#takesStrokes,
      swipe: (way) => this.#step(way),
    });
    node.addEventListener("keydown", (event) => this.#onKey(event));
    node.addEventListener("focusin", (event) => this.#onFocus(this.#cellAt(event.target)));
    node.addEventListener("focusout", () => {
      if (!matchMedia("(hover: hover)").matches || !node.matches(":hover"))
        this.#preview(undefined);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   */
  show(puzzle, scene) {
    const showsHoles = scene.mode === "cut";
    const isBuilt = puzzle === this.#shown?.puzzle && showsHoles === (this.#mode === "cut");
    const look = this.#shown && isBuilt ? this.#shown.look : this.#build(puzzle, showsHoles);
    this.#shown = { puzzle, scene, look };
    for (const cell of this.#cells) drawCell(cell, puzzle, scene, look);
    this.#floor.show(puzzle, scene);

    const isPressing = this.#mode === "press";
    const slidesItself = look === "slider" && !puzzle.hasOwnButtons;
    set(this.#surface, { "data-use": this.#mode, "data-two-way": puzzle.twoWay });
    this.#reverse.hidden = !puzzle.twoWay || slidesItself;
    this.#reverse.disabled = !isPressing;
    this.#zoom.isIdle = this.#mode === "none";
    if (!isPressing) this.#preview(undefined);
    this.#revealNextHint(scene);
    this.#followWalker();
  }

  /**
   * In a walk on squares, an arrow key takes a step. A page may pass on keys from anywhere.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const way = STRAIGHT[event.key.replace("Arrow", "").toLowerCase()];
    const steps = this.#shown?.puzzle.walk?.steps.flat() ?? [];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!way || isTaken || !steps.every(({ direction }) => STRAIGHT[direction ?? ""])) return;
    if (this.#step(way)) event.preventDefault();
  }

  /** For when the words on the page name cells. @param {boolean} isWanted */
  showNames(isWanted) {
    set(this.node, { "data-named": isWanted });
  }

  focus() {
    this.#cells.find(({ node }) => node.tabIndex === 0)?.node.focus({ preventScroll: true });
  }

  get #mode() {
    return this.#shown?.scene.mode ?? "press";
  }

  /** The cell on which the player stands, while steps can be taken. */
  get #walker() {
    if (!this.#shown?.puzzle.walk || this.#mode !== "press") return undefined;
    const at = walkerAt(this.#shown.puzzle, this.#shown.scene.made);
    return at === null ? undefined : this.#cells[at];
  }

  get #takesStrokes() {
    if (this.#mode !== "paint" || !this.#shown) return this.#mode === "cut";
    return goesRound(this.#shown.puzzle) && this.#shown.look !== "slider";
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} showsHoles
   */
  #build(puzzle, showsHoles) {
    const focused = this.#cellAt(document.activeElement)?.spot.name;
    const layout = layOut(puzzle);
    this.#cells = makeCells(puzzle, layout, showsHoles);
    frame(this.#surface, puzzle, layout);
    this.#surface.replaceChildren(...this.#cells.map(({ node }) => node), ...rulers(puzzle));
    this.#floor = new Floor(); // so that the walker does not glide in from another board
    if (puzzle.walk) this.#surface.append(this.#floor.node);
    this.#setReversed(false);
    this.#reverse.hidden = !puzzle.twoWay;
    this.#zoom.fit(layout);
    const first = this.#cells.find(({ spot }) => spot.name === focused) ?? this.#cells[0];
    first.node.tabIndex = 0;
    if (focused) this.focus();
    return layout.look;
  }

  /** @param {boolean} isReversed */
  #setReversed(isReversed) {
    this.#isReversed = isReversed;
    set(this.#reverse, { "aria-pressed": String(isReversed) });
  }

  /** @param {Scene} scene */
  #revealNextHint(scene) {
    const hinted = this.#cells.filter(({ button }) => {
      const hint = hintFor(scene, button);
      return hint && (hint.turns[0] ?? 1) === 1;
    });
    const marks = hinted.map(({ spot }) => spot.name).join();
    if (marks !== this.#marks && this.#mode === "press") {
      this.#zoom.revealAny(hinted.map(({ node }) => node));
    }
    this.#marks = marks;
  }

  #followWalker() {
    const walker = this.#walker;
    if (!walker || walker === this.#followed) return;
    this.#followed = walker;
    this.#zoom.revealAny([walker.node]);
    if (this.node.contains(document.activeElement)) walker.node.focus({ preventScroll: true });
    else this.#onFocus(walker);
  }

  /**
   * @param {[number, number]} way how far right and down
   * @returns {boolean} whether there is a walker to take it
   */
  #step(way) {
    const walker = this.#walker;
    if (!this.#shown || !walker || walker.light === null) return false;
    const to = stepTowards(this.#shown.puzzle, walker.light, way);
    if (to === null) refuse(walker);
    else this.#use(this.#cells[to], {});
    return true;
  }

  /** @param {EventTarget | null} target */
  #cellAt(target) {
    const node = target instanceof Element ? target.closest(".cell") : null;
    return this.#cells.find((cell) => cell.node === node);
  }

  /**
   * @param {Cell} cell
   * @param {Gesture} gesture
   * @returns {boolean} whether the gesture meant anything
   */
  #use(cell, gesture) {
    if (!this.#shown || !isUsable(cell, this.#shown.scene)) return false;
    const { light, button } = cell;
    if (gesture.across !== undefined && this.#zoom.isTooSmall) {
      this.#zoom.zoomInOn(cell.node);
      return true;
    }
    if (this.#mode === "press" && button !== null) return this.#press({ ...cell, button }, gesture);
    if (this.#mode === "paint" && light !== null) return this.#paint(cell, light, gesture);
    if (gesture.typed) return false;
    this.#tell(cell, { isDragged: gesture.isDragged ?? false });
    return true;
  }

  /**
   * @param {Cell & { button: number }} cell
   * @param {Gesture} gesture
   */
  #press(cell, gesture) {
    if (!this.#shown || gesture.typed) return false;
    const { puzzle, scene, look } = this.#shown;
    const direction = gesture.direction ?? (this.#isReversed ? -1 : undefined);
    const move = wantedMove(cell, { ...gesture, direction }, puzzle, scene, look);
    const reason = objection(puzzle, scene, move);
    notice("refusal", reason);
    if (reason) refuse(cell);
    else this.#tell(cell, { move });
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {number} light
   * @param {Gesture} gesture
   */
  #paint(cell, light, gesture) {
    if (!this.#shown) return false;
    const { puzzle, scene, look } = this.#shown;
    const { isDragged = false, typed } = gesture;
    const current = scene.lights[light];
    const state = isDragged ? this.#brush : wantedState(current, gesture, puzzle, scene, look);
    if (state !== undefined) {
      this.#brush = state;
      this.#tell(cell, { state, isDragged });
    } else if (!typed) {
      const choices = paintChoices(puzzle, scene);
      chooseState(cell, puzzle, choices, current, (state) => this.#tell(cell, { state }));
    }
    return state !== undefined || !typed;
  }

  /**
   * @param {Cell} cell
   * @param {Partial<CellUse>} use
   */
  #tell(cell, use) {
    this.#onUse(cell, { move: cell.button ?? 0, state: null, isDragged: false, ...use });
  }

  /** Outlines the lights that a press on a cell would change. @param {Cell | undefined} cell */
  #preview(cell) {
    const button = this.#mode === "press" ? (cell?.button ?? null) : null;
    const wiring = button === null ? undefined : this.#shown?.puzzle.buttons[button];
    const isOutOfReach = this.#walker && cell?.node.hasAttribute("data-barred");
    const reached = new Set(wiring?.isLocked || isOutOfReach ? [] : wiring?.changes);
    for (const { node, light } of this.#cells) {
      node.classList.toggle("reached", light !== null && reached.has(light));
    }
  }

  /** @param {Cell | undefined} cell */
  #onFocus(cell) {
    if (!cell) return;
    for (const other of this.#cells) set(other.node, { tabindex: other === cell ? 0 : -1 });
    if (cell.node.matches(":focus-visible")) this.#preview(cell);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    this.steer(event);
    const cell = event.defaultPrevented ? undefined : this.#cellAt(event.target);
    if (!cell || !this.#shown || event.altKey || event.ctrlKey || event.metaKey) return;
    const { puzzle, look } = this.#shown;
    const hasDirections = this.#mode === "paint" || (this.#mode === "press" && puzzle.twoWay);
    const gesture = hasDirections && keyGesture(event, cell.light === null ? "lamp" : look);
    const next = neighbour(this.#cells, cell, event.key, puzzle);
    if (gesture && this.#use(cell, gesture)) {
      event.stopPropagation(); // the key may also be one of the page's shortcuts
      event.preventDefault();
    } else if (next) {
      next.node.focus();
      event.preventDefault();
    }
  }
}

/** A small shake of the head, while the notice gives the reason. @param {Cell} cell */
function refuse({ node }) {
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => notice("refusal", null), REFUSAL_MS);
  feedback("refuse");
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  node.animate({ translate: ["0", "-3px", "3px", "-2px", "0"] }, 240);
}
