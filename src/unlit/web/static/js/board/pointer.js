// Turns what fingers and mice do on a board into uses and previews of its cells.
//
// A finger uses a cell by a tap, previews it by holding, and scrolls by a swipe. A mouse uses a
// cell by a click, previews it by hovering, and paints by dragging. In a walk, either takes a
// step by a swipe, which may begin anywhere on the tray, since a corridor is a thin target.

/** Longer than a slow tap, and shorter than the half second after which phones offer a menu. */
const HOLD_MS = 400;
/** Further than a tap slips, in pixels. */
const SWIPE = 24;

/**
 * @typedef {object} Target what the pointer asks of a board
 * @property {(node: EventTarget | null) => BoardCell | undefined} cellAt
 * @property {(cell: BoardCell, gesture: Gesture) => void} use
 * @property {(cell: BoardCell | undefined) => void} preview
 * @property {() => boolean} isPressing whether a click would press
 * @property {() => boolean} isTwoWay whether a press may go backward
 * @property {() => boolean} takesStrokes whether a drag would paint
 * @property {(way: [number, number]) => boolean} swipe gives whether a swipe means anything now
 */

export class Pointer {
  #board;
  /** The cells that the drag in progress has painted. @type {Set<BoardCell> | null} */
  #stroke = null;
  /** Whether the coming click only ends a hold or a stroke. */
  #isClickSpent = false;
  #hasSwiped = false;
  #isMouse = false;
  #holdTimer = 0;
  /** Where the pointer came down, until it has swiped. @type {PointerEvent | null} */
  #down = null;

  /**
   * @param {HTMLElement} tray
   * @param {Target} board
   */
  constructor(tray, board) {
    this.#board = board;
    tray.addEventListener("pointerdown", (event) => this.#onDown(event));
    tray.addEventListener("pointermove", (event) => this.#onMove(event));
    // Or Chrome takes a quick swipe for a fling, and spends the next tap on stopping it.
    tray.addEventListener("touchmove", (event) => {
      if (this.#hasSwiped && event.cancelable) event.preventDefault();
    });
    tray.addEventListener("click", (event) => this.#onClick(event));
    tray.addEventListener("contextmenu", (event) => this.#onMenu(event));
    tray.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") board.preview(board.cellAt(event.target));
    });
    // A finger leaves when it lifts, and also when its swipe becomes a scroll.
    tray.addEventListener("pointerleave", () => {
      clearTimeout(this.#holdTimer);
      board.preview(undefined);
    });
    tray.addEventListener("pointerup", () => clearTimeout(this.#holdTimer));
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    clearTimeout(this.#holdTimer);
    this.#isMouse = event.pointerType === "mouse";
    this.#isClickSpent = false;
    this.#hasSwiped = false;
    this.#stroke = null;
    this.#down = event.button === 0 && event.isPrimary ? event : null;
    if (event.button !== 0) return;
    if (this.#isMouse && this.#board.takesStrokes()) {
      this.#isClickSpent = true;
      this.#stroke = new Set();
      this.#paint(event, this.#stroke);
    } else if (!this.#isMouse && this.#board.isPressing()) {
      const cell = this.#board.cellAt(event.target);
      this.#holdTimer = setTimeout(() => {
        this.#isClickSpent = true;
        this.#board.preview(cell);
      }, HOLD_MS);
    }
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    if (!event.buttons) this.#stroke = null;
    if (this.#stroke) this.#paint(event, this.#stroke);
    if (!event.buttons) this.#down = null;
    if (!this.#down) return;
    const [right, down] = [event.clientX - this.#down.clientX, event.clientY - this.#down.clientY];
    if (Math.hypot(right, down) < SWIPE) return;
    this.#down = null;
    this.#hasSwiped = this.#board.swipe([right, down]);
    if (!this.#hasSwiped) return;
    clearTimeout(this.#holdTimer);
    this.#isClickSpent = true;
  }

  /**
   * @param {PointerEvent} event
   * @param {Set<BoardCell>} stroke
   */
  #paint(event, stroke) {
    const cell = this.#board.cellAt(event.target);
    // By name, since painting may make the page build the cells afresh.
    if (!cell || [...stroke].some(({ spot }) => spot.name === cell.spot.name)) return;
    stroke.add(cell);
    this.#board.use(cell, { isDragged: stroke.size > 1 });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const cell = this.#board.cellAt(event.target);
    const isByPointer = event.detail > 0; // and not by a key or a screen reader
    if (!cell || (isByPointer && this.#isClickSpent)) return;
    const { left, width } = cell.node.getBoundingClientRect();
    this.#board.use(cell, {
      across: isByPointer ? (event.clientX - left) / width : undefined,
      direction: event.shiftKey ? -1 : undefined,
    });
  }

  /** @param {MouseEvent} event */
  #onMenu(event) {
    const cell = this.#board.cellAt(event.target);
    if (!cell || !this.#board.isPressing()) return;
    if (!this.#isMouse) {
      event.preventDefault();
    } else if (this.#board.isTwoWay()) {
      event.preventDefault();
      this.#board.use(cell, { direction: -1 });
    }
  }
}
