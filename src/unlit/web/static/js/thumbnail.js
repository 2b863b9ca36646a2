import { hue } from "./board.js";
import { svg } from "./dom.js";

/** A small picture of a board. It is decoration: its link or button has the words. @param {Thumbnail} picture */
export function thumbnail({ outline, width, height, cells }) {
  const shapes = cells.map(([x, y, state]) => {
    const lit = { "data-hue": hue(state) };
    if (outline === "hexagon") {
      return svg("path", { d: `M${x} ${y - 0.52}l.45 .26v.52l-.45 .26l-.45 -.26v-.52z`, ...lit });
    }
    const rx = outline === "circle" ? 0.44 : 0.2;
    return svg("rect", { x: x - 0.44, y: y - 0.44, width: 0.88, height: 0.88, rx, ...lit });
  });
  const frame = { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", frame, ...shapes);
}
