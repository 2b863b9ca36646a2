// How a picture has been seen: what is still to be asked, and the rows that it gives. No DOM here.

/**
 * A view is never changed; each step of the user's makes another.
 * @typedef {object} View
 * @property {Awaited<ReturnType<typeof import("./decode.js").decode>>} picture
 * @property {PictureGrid | null} grid null while it is being looked for
 * @property {string} warning why the grid is not to be trusted, until the user has said that it fits
 * @property {number} states the fewest that there are: 2, unless the user has said more
 * @property {number | "all"} colours how many looks are to be told apart
 * @property {Sight | null} sight
 * @property {Meanings | null} meanings null until the user has given them
 * @property {Sight["cells"]} cells those of the sight, as the user has settled the unclear ones
 * @property {boolean} isChecked whether the user has looked at the unclear cells
 */

/**
 * Those of the latest picture, by id, for Undo and for a return to the page.
 * @type {Map<string, View>}
 */
export const views = new Map();

/** An id is stored with the page's state, so it must not come up again after a reload. */
export const newId = () => Math.random().toString(36);

/**
 * @param {View["picture"]} picture
 * @param {number} states
 * @returns {View}
 */
export function firstView(picture, states) {
  const unseen = { grid: null, sight: null, meanings: null, cells: [], isChecked: false };
  return { picture, states, colours: "all", warning: "", ...unseen };
}

/**
 * The user's answers hold for a new sight as far as it agrees with the last.
 * @param {View} view
 * @param {Sight | null} sight
 * @returns {View}
 */
export function withSight(view, sight) {
  const old = view.sight;
  const hasSameLooks = sight?.colours.length === old?.colours.length;
  const hasSameCells = sight?.columns === old?.columns && `${sight?.cells}` === `${old?.cells}`;
  if (hasSameLooks && hasSameCells) return { ...view, sight };
  const meanings = hasSameLooks ? view.meanings : null;
  return { ...view, sight, meanings, cells: sight?.cells ?? [], isChecked: false };
}

/**
 * What the user must answer before there is a board.
 * @param {View} view
 * @returns {"grid" | "lit" | "looks" | "cells" | null}
 */
export function questionOf({ sight, warning, meanings, states, isChecked }) {
  if (!sight || warning) return "grid";
  if (!meanings) return states === 2 && sight.colours.length <= 2 ? "lit" : "looks";
  return sight.unclear.length && !isChecked ? "cells" : null;
}

/** What to offer before the user has said: states that rise with brightness. @param {View} view */
export function likelyMeanings({ sight, states }) {
  const last = states > 2 ? states - 1 : Number.POSITIVE_INFINITY;
  return sight?.template.looks.map((state) => Math.min(state ?? 0, last)) ?? [];
}

/**
 * @param {View} view
 * @param {Meanings} meanings
 */
export const statesOf = ({ states }, meanings) =>
  Math.max(states, ...meanings.map((state) => (state ?? 0) + 1));

/** Row by row, with null for a missing cell. @param {View} view */
export function lightsOf(view) {
  const meanings = view.meanings ?? likelyMeanings(view);
  return view.cells.map((look) => (look === null ? null : meanings[look]));
}

/**
 * @param {View} view
 * @returns {PictureReading | null} null while there is a question
 */
export function readingOf(view) {
  const { sight, meanings } = view;
  if (!sight || !meanings || questionOf(view)) return null;
  const { columns } = sight;
  const lights = lightsOf(view);
  const lines = Array.from({ length: lights.length / columns }, (_, row) =>
    lights.slice(row * columns, (row + 1) * columns).map((state) => state ?? "_"),
  );
  const holes = lights.flatMap((state, cell) => (state === null ? nameOf(cell, columns) : []));
  const states = statesOf(view, meanings);
  return {
    rows: lines.map((line) => line.join("")).join("/"),
    states,
    doubts: sight.doubts.filter((name) => !sight.unclear.includes(name)),
    template: { ...sight.template, holes, states, looks: meanings },
  };
}

/**
 * Gives a cell the next look that means something else.
 * @param {View} view
 * @param {number} cell
 * @returns {View}
 */
export function withNextLook(view, cell) {
  const meanings = view.meanings ?? [];
  const state = lightsOf(view)[cell];
  const choices = [...new Set(meanings)];
  const next = choices[(choices.indexOf(state) + 1) % choices.length];
  return { ...view, cells: view.cells.with(cell, meanings.indexOf(next)) };
}

/**
 * What each state has become, so that cells which the user has corrected can follow their colour.
 * @param {View} view
 * @param {Meanings} after
 */
export function restated(view, after) {
  const before = view.meanings ?? [];
  const states = [...Array(statesOf(view, after)).keys()];
  const unseen = states.filter((state) => !after.includes(state));
  return Array.from({ length: statesOf(view, before) }, (_, state) =>
    before.includes(state) ? (after[before.indexOf(state)] ?? 0) : (unseen.shift() ?? 0),
  );
}

/**
 * As in a spreadsheet. A picture has at most 50 columns.
 * @param {number} cell
 * @param {number} columns
 */
export function nameOf(cell, columns) {
  const column = cell % columns;
  const letters = (column < 26 ? "" : "A") + String.fromCharCode(65 + (column % 26));
  return `${letters}${Math.floor(cell / columns) + 1}`;
}
