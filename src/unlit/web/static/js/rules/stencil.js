// A square of checkboxes on which a pattern is drawn. As text, it is rows such as ".#./###/.#.".

import { element } from "../dom.js";

/** Cells each way from the middle: enough for a knight's move. */
const LEAST_REACH = 2;

export class Stencil {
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
