// How a picture has been seen, and the rows that each way gives. No DOM here.

/**
 * @typedef {object} View how the picture was seen for one reading
 * @property {Awaited<ReturnType<typeof import("./decode.js").decode>>} picture
 * @property {PictureGrid | null} grid
 * @property {Sight | null} sight
 * @property {number} states
 */

/**
 * Those of the latest picture, by id, for Undo and for a return to the page.
 * @type {Map<string, View>}
 */
export const views = new Map();

/** An id is stored with the page's state, so it must not come up again after a reload. */
export const newId = () => Math.random().toString(36);

/**
 * @param {Sight} sight
 * @returns {PictureReading}
 */
export function readingOf({ cells, columns, order, doubts, template }) {
  const symbols = cells.map((look) => (look === null ? "_" : order.indexOf(look))).join("");
  const lines = Array.from({ length: cells.length / columns }, (_, row) =>
    symbols.slice(row * columns, (row + 1) * columns),
  );
  const looks = template.looks.map((_, look) => order.indexOf(look));
  return { rows: lines.join("/"), states: order.length, doubts, template: { ...template, looks } };
}
