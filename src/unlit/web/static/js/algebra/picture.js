// A small board that is only to be looked at. Its caption says the same in words.

import { drawCell, makeCells } from "../board/cell.js";
import { frame, layOut } from "../board/layout.js";
import { element } from "../dom.js";

/** On a wider board, the cells are too small for their names. */
const MOST_NAMED_ACROSS = 4;

/**
 * @param {Puzzle} whole
 * @param {Partial<Scene>} marks on a dark board, unless they have lights
 * @param {string} title
 * @param {string} caption
 */
export function picture(whole, marks, title, caption) {
  // At this size, dials, arrows and symbols would hide the marks.
  const puzzle = { ...whole, twoWay: false, symbols: null };
  /** @type {Scene} */
  const scene = { lights: puzzle.lights.map(() => 0), ...marks, mode: "none" };
  /** @type {BoardLayout} */
  const layout = { ...layOut(puzzle), look: "lamp" };
  const cells = makeCells(puzzle, layout, false);
  for (const cell of cells) drawCell(cell, puzzle, scene, layout.look);
  const surface = element("div", { class: "board" }, ...cells.map(({ node }) => node));
  frame(surface, puzzle, layout);
  const attributes = {
    class: "tray",
    inert: true,
    "data-named": layout.across <= MOST_NAMED_ACROSS,
  };
  const words = element("figcaption", {}, element("b", {}, title), " ", caption);
  return element("figure", {}, element("div", attributes, surface), words);
}
