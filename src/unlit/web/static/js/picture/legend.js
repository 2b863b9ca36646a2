// What each look of the picture means: the questions about that, and the legend once it is known.

import { button, element, set } from "../dom.js";
import { boxOfCell } from "./geometry.js";
import { likelyMeanings, nameOf, statesOf } from "./views.js";

/** @typedef {import("./views.js").View} View */
/** @typedef {(meanings: Meanings) => void} OnMeanings */

const SWATCH = 96; // pixels

/**
 * A button for each answer, which takes one tap.
 * @param {View} view with one look or two
 * @param {OnMeanings} onMeanings
 */
export function litQuestion(view, onMeanings) {
  if (view.sight?.colours.length === 1) {
    return [
      button(["All are lit"], () => onMeanings([1])),
      button(["All are dark"], () => onMeanings([0])),
    ];
  }
  return [
    button([swatch(view, 1), "The brighter is lit"], () => onMeanings([0, 1])),
    button([swatch(view, 0), "The darker is lit"], () => onMeanings([1, 0])),
  ];
}

/**
 * A menu for each look. Nothing is told until they are confirmed, for changing their order passes
 * through meanings that the user does not intend.
 * @param {View} view
 * @param {OnMeanings} onMeanings
 */
export function looksQuestion(view, onMeanings) {
  const meanings = [...(view.meanings ?? likelyMeanings(view))];
  const states = [...Array(Math.max(statesOf(view, meanings), meanings.length)).keys()];
  const names = states.map((state) => ["0, dark", "1, lit"][state] ?? String(state));
  const confirm = button(["The colours are right"], () => onMeanings(meanings));
  const menus = meanings.map((meaning, look) => {
    const options = states.map((state) => new Option(names[state], String(state)));
    const label = { "aria-label": `State of colour ${look + 1}, as in ${exampleName(view, look)}` };
    const menu = element("select", label, ...options, new Option("No cell", ""));
    menu.value = String(meaning ?? "");
    menu.addEventListener("change", () => {
      meanings[look] = menu.value ? Number(menu.value) : null;
      confirm.disabled = meanings.every((state) => state === null);
    });
    return element("label", { class: "look" }, swatch(view, look), menu);
  });
  return [...menus, set(confirm, { class: "primary" })];
}

/**
 * @param {View} view
 * @param {{ onEdit: () => void, onSwap: () => void }} listeners
 */
export function legend(view, { onEdit, onSwap }) {
  const meanings = view.meanings ?? [];
  const isBinary = statesOf(view, meanings) === 2;
  const looks = meanings.flatMap((state, look) => {
    const name = state === null ? "no cell" : isBinary ? ["dark", "lit"][state] : String(state);
    return [swatch(view, look), name];
  });
  const edit = set(button(looks, onEdit), { "aria-label": "Change what the colours mean" });
  const swap = set(button(["⇄"], onSwap), { "aria-label": "Swap lit and dark" });
  return isBinary ? [edit, swap] : [edit];
}

/**
 * A cell cut from the picture, since two looks may differ only by an icon.
 * @param {View} view
 * @param {number} look
 */
function swatch(view, look) {
  const canvas = element("canvas", { class: "swatch", width: SWATCH, height: SWATCH });
  if (!view.grid) return canvas;
  const { shown, request } = view.picture;
  const { left, top, width, height } = boxOfCell(view.grid, exampleOf(view, look));
  const [x, y, across, down] = [left, top, width, height].map(
    (length) => (length * shown.width) / request.width,
  );
  canvas.getContext("2d")?.drawImage(shown, x, y, across, down, 0, 0, SWATCH, SWATCH);
  return canvas;
}

/**
 * A cell that has this look, and is not doubtful if that can be helped.
 * @param {View} view
 * @param {number} look
 */
function exampleOf({ sight }, look) {
  if (!sight) return 0;
  const clear = sight.cells.findIndex(
    (own, cell) => own === look && !sight.doubts.includes(nameOf(cell, sight.columns)),
  );
  return clear < 0 ? sight.cells.indexOf(look) : clear;
}

/**
 * @param {View} view
 * @param {number} look
 */
const exampleName = (view, look) => nameOf(exampleOf(view, look), view.sight?.columns ?? 1);
