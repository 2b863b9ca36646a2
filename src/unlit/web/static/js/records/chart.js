// Clicks over par, round by round.

import { counted, svg } from "../dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [440, 200, 34, 10, 28];

/** @param {Played} round */
const day = (round) =>
  new Date(round.finished * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {Played[]} rounds at least one */
export function chart(rounds) {
  const overs = rounds.map((round) => round.clicks - round.par);
  const step = Math.ceil(Math.max(1, ...overs) / 4);
  /** @param {number} index */
  const x = (index) => LEFT + ((index + 0.5) / rounds.length) * (WIDTH - LEFT - EDGE);
  /** @param {number} over */
  const y = (over) => HEIGHT - FOOT - (over / (4 * step)) * (HEIGHT - FOOT - EDGE);
  const grid = [0, 1, 2, 3, 4].flatMap((line) => [
    svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(line * step), y2: y(line * step) }),
    svg(
      "text",
      { x: LEFT - 6, y: y(line * step) + 4, "text-anchor": "end" },
      line ? `+${line * step}` : "par",
    ),
  ]);
  const dots = rounds.map((round, index) =>
    svg(
      "circle",
      {
        cx: x(index),
        cy: y(overs[index]),
        r: rounds.length > 40 ? 2.5 : 4,
        class: round.assisted && "assisted",
      },
      svg("title", {}, `${day(round)}: ${counted(round.clicks, "click")}, par ${round.par}`),
    ),
  );
  const label = `Clicks over par in the last ${counted(rounds.length, "round")}: ${overs.join(", ")}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...grid,
    svg("polyline", { points: overs.map((over, index) => `${x(index)},${y(over)}`).join(" ") }),
    ...dots,
    svg("text", { x: LEFT, y: HEIGHT - 4 }, day(rounds[0])),
    svg(
      "text",
      { x: WIDTH - EDGE, y: HEIGHT - 4, "text-anchor": "end" },
      day(rounds[rounds.length - 1]),
    ),
  );
}
