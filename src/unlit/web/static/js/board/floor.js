// What a walk draws over the cells: the exit, the way so far, the way on, and the walker.

import { set, svg } from "../dom.js";
import { trail, walkerAt, walkRuns } from "../walks.js";

/** A longer step goes over an edge, and has no line. */
const LONGEST_STEP = 1.8;
/** With more steps than this to come, only the next run is numbered. */
const MOST_NUMBERED = 99;

/** @typedef {{ x: number, y: number }} Point */

export class Floor {
  #marks = svg("g");
  #walker = svg(
    "g",
    { class: "walker" },
    svg("circle", { r: 0.27 }),
    svg("path", { d: "M0 -.17a.075 .075 0 1 0 .001 0zM-.13 .15a.13 .15 0 0 1 .26 0z" }),
  );
  node = svg("svg", { class: "floor", "aria-hidden": "true" }, this.#marks, this.#walker);

  /**
   * @param {Puzzle} puzzle
   * @param {Scene} scene
   */
  show(puzzle, scene) {
    const { made = [] } = scene;
    const order = scene.way ?? scene.order ?? [];
    const { walk, lights, width, height } = puzzle;
    if (!walk) return;
    const at = walkerAt(puzzle, made);
    const centres = [walk.at ?? [], made].flat().map((cell) => lights[cell]);
    const points = trail(puzzle, [at ?? [], order].flat());
    const inRun = (at === null ? 0 : 1) + (walkRuns(puzzle, at, order)[0]?.cells.length ?? 0);
    const dots = points.map((point, index) => dot(point, at === null ? index + 1 : index));
    const first = at === null ? 0 : 1; // the walker stands on the one before
    set(this.node, { viewBox: `0 0 ${width} ${height}` });
    this.#marks.replaceChildren(
      ...(walk.once ? [svg("path", { class: "been", d: lines(centres) })] : []),
      ...(walk.exit === null ? [] : [exitSign(lights[walk.exit])]),
      way("later", points.slice(inRun - 1), order.length > MOST_NUMBERED ? [] : dots.slice(inRun)),
      way("next", points.slice(0, inRun), dots.slice(first, inRun)),
    );
    set(this.#walker, { visibility: at === null && "hidden" });
    if (at === null) return;
    // It shrinks to share its cell with the later visits.
    const scale = order.includes(at) ? 0.7 : 1;
    this.#walker.style.transform = `translate(${points[0].x}px, ${points[0].y}px) scale(${scale})`;
  }
}

/** @param {Point[]} points */
function stepsOf(points) {
  const steps = points.slice(1).map((to, index) => ({ from: points[index], to }));
  return steps.filter(({ from, to }) => Math.hypot(to.x - from.x, to.y - from.y) < LONGEST_STEP);
}

/** @param {Point[]} points */
const lines = (points) =>
  stepsOf(points)
    .map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`)
    .join("");

/** @param {{ from: Point, to: Point }} step */
function arrowhead({ from, to }) {
  const scale = 0.07 / Math.hypot(to.x - from.x, to.y - from.y);
  const [right, down] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  const [x, y] = [(from.x + to.x + right) / 2, (from.y + to.y + down) / 2];
  return `M${x - right - down} ${y - down + right}L${x} ${y}L${x - right + down} ${y - down - right}`;
}

/**
 * @param {string} kind
 * @param {Point[]} points
 * @param {SVGElement[]} dots
 */
function way(kind, points, dots) {
  const d = lines(points) + stepsOf(points).map(arrowhead).join("");
  return svg(
    "g",
    { class: kind },
    svg("path", { class: "casing", d }),
    svg("path", { d }),
    ...dots,
  );
}

/**
 * Text is set large and scaled down, since a browser may round a tiny font up.
 * @param {Point} point
 * @param {SVGElement[]} parts in hundredths of a cell
 */
const scaledAt = ({ x, y }, ...parts) =>
  svg("g", { transform: `translate(${x} ${y}) scale(0.01)` }, ...parts);

/**
 * @param {Point} point
 * @param {number} number
 */
const dot = (point, number) =>
  scaledAt(point, svg("circle", { r: 14 }), svg("text", {}, String(number)));

/** @param {Point} centre */
function exitSign({ x, y }) {
  const plate = svg("rect", { x: -28, y: -11, width: 56, height: 22, rx: 6 });
  return set(scaledAt({ x, y: y - 0.33 }, plate, svg("text", {}, "EXIT")), { class: "exit" });
}
