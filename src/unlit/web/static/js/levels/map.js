// The map of levels: one pack as tiles, or the shelf of every pack as cards.

import { counted, element, typeset } from "../dom.js";
import { address } from "../router.js";
import { thumbnail } from "../thumbnail.js";

const STANDINGS = {
  unplayed: "unplayed",
  finished: "finished with help",
  clean: "clean",
  par: "clean and at par",
};

/**
 * A layout may be in two packs, so its address names the one that it is played in.
 * @param {string} code
 * @param {string} pack
 */
export const levelAddress = (code, pack) => address("play", `${code}/${pack}`);

/**
 * Levels that have no titles are grouped by their rules instead.
 * @param {PackMap} map
 */
export function mapOf({ pack, levels }) {
  /** @param {MapLevel[]} group */
  const tiles = (group) =>
    element("ul", { class: "tiles" }, ...group.map((level) => tile(level, pack.id)));
  if (levels.some((level) => level.title)) return [tiles(levels)];
  return runsOfOneSize(levels).flatMap((run) => [
    element("h2", { class: "size" }, typeset(run[0].size)),
    tiles(run),
  ]);
}

/** @param {MapLevel[]} levels */
function runsOfOneSize(levels) {
  /** @type {MapLevel[][]} */
  const runs = [];
  for (const level of levels) {
    const run = runs.at(-1);
    if (run?.[0].size === level.size) run.push(level);
    else runs.push([level]);
  }
  return runs;
}

/**
 * @param {MapLevel} level
 * @param {string} pack
 */
function tile(level, pack) {
  const { code, number, title, par, standing, hoursToWait, isUnfinished } = level;
  const link = element(
    "a",
    { class: "tile", href: levelAddress(code, pack), "aria-label": label(level) },
    thumbnail(level.thumbnail),
    element("b", {}, title ?? `Level ${number}`),
    element("span", { class: "soft" }, title ? `${number} · par ${par}` : `par ${par}`),
  );
  const badge = standing === "unplayed" ? isUnfinished && "begun" : standing;
  if (badge) link.append(element("span", { class: "badge", "data-standing": badge }));
  if (hoursToWait) link.append(element("span", { class: "wait" }, `${hoursToWait} h`));
  return element("li", {}, link);
}

/** @param {MapLevel} level */
function label({ number, title, par, standing, hoursToWait, isUnfinished }) {
  const parts = [`Level ${number}`, title, `par ${par}`];
  if (standing !== "unplayed" || !isUnfinished) parts.push(STANDINGS[standing]);
  if (isUnfinished) parts.push("begun");
  if (hoursToWait) parts.push(`waiting ${counted(hoursToWait, "hour")} for a clean round`);
  return parts.filter(Boolean).join(", ");
}

/** @param {PackShelf["packs"]} packs */
export function shelfOf(packs) {
  return element("ul", { class: "shelf" }, ...packs.map(card));
}

/** @param {Pick<PackSummary, "count" | "finished" | "stars" | "waiting">} progress */
export function tallyOf({ count, finished, stars, waiting }) {
  const parts = [finished ? `${finished} of ${count} done` : counted(count, "level")];
  if (stars) parts.push(counted(stars, "star"));
  if (waiting) parts.push(`${waiting} waiting`);
  return parts.join(", ");
}

/** @param {PackShelf["packs"][number]} pack */
function card(pack) {
  const words = element(
    "div",
    { class: "words" },
    element("h2", {}, pack.title),
    element("p", { class: "soft small" }, pack.note ?? ""),
    meter(pack),
    element("p", { class: "small" }, tallyOf(pack)),
  );
  const cover = element("div", { class: "cover" }, ...pack.cover.map(thumbnail));
  const href = address("levels", pack.id);
  return element("li", {}, element("a", { class: "pack", href }, cover, words));
}

/** A bar of the levels that have stars, and then those only finished. @param {PackSummary} pack */
function meter({ count, finished, stars }) {
  const bar = element("div", { class: "meter" });
  bar.style.setProperty("--stars", `${(100 * stars) / Math.max(1, count)}%`);
  bar.style.setProperty("--finished", `${(100 * finished) / Math.max(1, count)}%`);
  return bar;
}
