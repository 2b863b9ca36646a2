// A small picture of a board. It is decoration: its link or button has the words.

import { colourOf } from "./board/states.js";
import { svg } from "./dom.js";

/** Half a cell's width, less the gap between cells. */
const RADIUS = 0.44;
const CORNER = 0.2;

/** @param {Thumbnail} picture */
export function thumbnail({ outline, width, height, cells }) {
  const shapes = cells.map(([x, y, state]) => {
    const fill = state ? colourOf(state) : null;
    if (outline === "hexagon") {
      return svg("path", { d: `M${x} ${y - 0.52}l.45 .26v.52l-.45 .26l-.45 -.26v-.52z`, fill });
    }
    const square = { x: x - RADIUS, y: y - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS };
    return svg("rect", { ...square, rx: outline === "circle" ? RADIUS : CORNER, fill });
  });
  const frame = { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", frame, ...shapes);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} lights
 * @returns {Thumbnail}
 */
export function thumbnailOf({ outline, width, lights: spots }, lights) {
  const cells = spots.map(({ x, y }, light) => [x, y, lights[light]]);
  const top = Math.min(...spots.map(({ y }) => y));
  return { outline, width, height: Math.max(...spots.map(({ y }) => y)) + top, cells };
}
