// A board whose cells would be too small to hit is drawn larger, and scrolls within its tray.

import { button, set } from "../dom.js";

/** In pixels. A 9x9 board fits the narrowest phone at this size, and can still be played. */
const LEAST_FOR_FINGER = 32;
/** In pixels: about a checkbox. */
const LEAST_FOR_MOUSE = 13;
/** In pixels. In a smaller cell, its name cannot be read. */
const LEAST_FOR_NAME = 24;
/** In pixels, from one label of a ruler to the next. */
const LABEL_SPACING = 17;

export class Zoom {
  #window;
  #startsWhole;
  #size = { across: 1, down: 1 };
  /** The size of a cell when the whole board is in view, in pixels. */
  #wholeCell = Number.POSITIVE_INFINITY;
  /** Null until the user has chosen. @type {boolean | null} */
  #wantsZoom = null;
  #isIdle = false;
  /** The cells that last had to be seen. @type {HTMLElement[]} */ #revealed = [];
  control = set(
    button([], () => this.#choose(!this.#isZoomed)),
    { hidden: true },
  );

  /**
   * @param {HTMLElement} window what the board is seen through
   * @param {boolean} startsWhole
   */
  constructor(window, startsWhole) {
    this.#window = window;
    this.#startsWhole = startsWhole;
    // In the next frame, since an observer may not resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(window);
  }

  /** @param {BoardLayout} layout */
  fit({ across, down }) {
    if (across === this.#size.across && down === this.#size.down) return;
    this.#size = { across, down };
    this.#wantsZoom = null;
    this.#measure();
  }

  /** A board that takes no clicks is shown whole. @param {boolean} isIdle */
  set isIdle(isIdle) {
    this.#isIdle = isIdle;
    this.#show();
  }

  /** Whether a finger could not be sure of its cell. */
  get isTooSmall() {
    return !this.#isZoomed && this.#hasFinger && this.#wholeCell < LEAST_FOR_FINGER;
  }

  /** @param {HTMLElement} cell */
  zoomInOn(cell) {
    this.#choose(true);
    this.#centre(cell);
  }

  /** Scrolls the board, but never the page, if no cell is in view. @param {HTMLElement[]} cells */
  revealAny(cells) {
    this.#revealed = cells;
    if (cells.length && !cells.some((cell) => this.#isInView(cell))) this.#centre(cells[0]);
  }

  /** @param {HTMLElement} cell */
  #isInView(cell) {
    const inner = cell.getBoundingClientRect();
    const outer = this.#window.getBoundingClientRect();
    const isWithinWidth = inner.left >= outer.left && inner.right <= outer.right;
    return isWithinWidth && inner.top >= outer.top && inner.bottom <= outer.bottom;
  }

  get #hasFinger() {
    return matchMedia("(pointer: coarse)").matches;
  }

  get #isZoomed() {
    if (this.#isIdle || this.#wholeCell >= LEAST_FOR_FINGER) return false;
    const needsZoom = this.#hasFinger || this.#wholeCell < LEAST_FOR_MOUSE;
    return this.#wantsZoom ?? (needsZoom && !this.#startsWhole);
  }

  /** @param {boolean} wantsZoom */
  #choose(wantsZoom) {
    this.#wantsZoom = wantsZoom;
    this.#show();
  }

  /** @param {HTMLElement} cell */
  #centre(cell) {
    const inner = cell.getBoundingClientRect();
    const outer = this.#window.getBoundingClientRect();
    this.#window.scrollBy(
      inner.left + inner.width / 2 - (outer.left + outer.width / 2),
      inner.top + inner.height / 2 - (outer.top + outer.height / 2),
    );
  }

  #measure() {
    if (!this.#window.offsetWidth) return; // it is hidden
    const { scrollTop } = this.#window;
    // The control takes room, so it must not be the reason why it is needed.
    this.control.hidden = true;
    this.control.hidden = this.#cellToFit() >= LEAST_FOR_FINGER;
    this.#wholeCell = this.#cellToFit();
    this.#window.scrollTop = scrollTop;
    this.#show();
  }

  #cellToFit() {
    const height = Number.parseFloat(getComputedStyle(this.#window).maxHeight);
    return Math.min(this.#window.offsetWidth / this.#size.across, height / this.#size.down);
  }

  #show() {
    const isZoomed = this.#isZoomed;
    const isZoomingIn = isZoomed && !this.#window.hasAttribute("data-zoomed");
    this.control.hidden = this.#wholeCell >= LEAST_FOR_FINGER;
    this.control.disabled = this.#isIdle;
    this.control.textContent = isZoomed ? "Whole board" : "Zoom in";
    set(this.#window, {
      "data-zoomed": isZoomed,
      "data-tiny": !isZoomed && this.#wholeCell < LEAST_FOR_NAME,
    });
    if (isZoomingIn) this.revealAny(this.#revealed.filter((cell) => cell.isConnected));
    const step = Math.max(1, Math.ceil(LABEL_SPACING / this.#wholeCell));
    for (const ruler of this.#window.querySelectorAll(".ruler")) {
      for (const [index, label] of [...ruler.children].entries()) {
        set(label, { hidden: index % step !== 0 });
      }
    }
  }
}
