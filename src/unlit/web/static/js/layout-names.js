// What a layout is called, and its tile, on the play page and in the records.

import { counted, element, typeset } from "./dom.js";
import { address } from "./router.js";
import { thumbnail } from "./thumbnail.js";

/** Noon is on the same date whatever the clocks do. @param {string} day such as 2027-01-31 */
export const noonOf = (day) => new Date(`${day}T12:00`);

/** @param {string} day */
export const dayName = (day) => noonOf(day).toLocaleDateString(undefined, { dateStyle: "medium" });

/**
 * Such as "3 clicks".
 * @param {number} count
 * @param {boolean} isWalk
 */
export const movesCounted = (count, isWalk) => counted(count, isWalk ? "step" : "click");

/** @param {FinishedLayout | UnfinishedRound} layout */
function nameOf({ size, daily, stop }) {
  if (daily) return `Daily, ${dayName(daily)}`;
  if (!stop) return typeset(size);
  return `${stop.packTitle} ${stop.number}${stop.title ? `: ${stop.title}` : ""}`;
}

/**
 * A link that plays a layout.
 * @param {FinishedLayout | UnfinishedRound} layout
 * @param {string[]} facts a line each
 */
export function layoutTile(layout, facts) {
  const link = element(
    "a",
    { class: "tile", href: address("play", layout.code) },
    thumbnail(layout.thumbnail),
    element("b", {}, nameOf(layout)),
    ...facts.map((fact) => element("span", { class: "soft" }, fact)),
  );
  return element("li", {}, link);
}

/** @param {UnfinishedRound} round */
export const unfinishedTile = (round) =>
  layoutTile(round, [`${movesCounted(round.clicks, round.isWalk)} so far`]);
