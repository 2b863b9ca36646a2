// The records page.

import { call, engineReady, Latest } from "../api.js";
import { byId, counted, element, find, onClick, typeset } from "../dom.js";
import { layoutTile, movesCounted, unfinishedTile } from "../layout-names.js";
import { notice } from "../notices.js";
import { delivered } from "../play/outbox.js";
import { today } from "../play/today.js";
import { sum } from "../presses.js";
import { chart } from "./chart.js";
import { connectTransfer } from "./transfer.js";

const FIRST_SIZES = 4;
/** One row, on a phone and on a wider screen. */
const firstTiles = () => (matchMedia("(max-width: 34rem)").matches ? 3 : 6);

/**
 * Fills a list, but shows only its start until its button is pressed.
 * @param {string} list its id
 * @param {HTMLElement[]} items
 * @param {number} first how many to show
 * @param {string} more the button's id
 * @param {string} noun
 */
function showStart(list, items, first, more, noun) {
  const rest = items.slice(first);
  for (const item of rest) item.hidden = true;
  byId(list).replaceChildren(...items);
  byId(more).hidden = !rest.length;
  byId(more).textContent = `Show ${counted(rest.length, `more ${noun}`)}`;
  byId(more).onclick = () => {
    for (const item of rest) item.hidden = false;
    byId(more).hidden = true;
    rest[0].querySelector("a")?.focus({ preventScroll: true });
  };
}

/**
 * @param {Total[]} sizes
 * @param {Streak} streak
 */
function showSummary(sizes, streak) {
  const rounds = sum(sizes.map((size) => size.rounds));
  const figures = {
    Rounds: rounds.toLocaleString(),
    Clean: percent(sum(sizes.map((size) => size.clean)), rounds),
    "At par": percent(sum(sizes.map((size) => size.at_par)), rounds),
    "Daily streak": String(streak.current),
  };
  const entries = Object.entries(figures).map(([name, figure]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, figure)),
  );
  byId("summary").replaceChildren(...entries);
}

/**
 * Only none is 0%, and only all is 100%.
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  const rounded = Math.round((100 * part) / whole);
  const isNoneOrAll = part === 0 || part === whole;
  return `${isNoneOrAll ? rounded : Math.min(Math.max(rounded, 1), 99)}%`;
}

/** @param {Total} total */
function totalRow({ size, rounds, clean, at_par }) {
  const figures = [rounds.toLocaleString(), percent(clean, rounds), percent(at_par, rounds)];
  const cells = figures.map((text) => element("td", {}, text));
  return element("tr", {}, element("th", { scope: "row" }, typeset(size)), ...cells);
}

/** @param {FinishedLayout} layout */
function finishedTile(layout) {
  const { par, isWalk, best_clean: clean, best_assisted: assisted } = layout;
  const facts = [`Par ${par}`];
  if (clean) facts.push(`Best: ${movesCounted(clean, isWalk)}${clean === par ? "\u00a0★" : ""}`);
  if (assisted) facts.push(`Best with help: ${assisted}`);
  return layoutTile(layout, facts);
}

/** @param {AbortSignal} signal */
export async function mount(signal) {
  const charted = find("#charted", HTMLSelectElement);
  const charts = new Latest(signal);
  /** Where the next page of layouts starts. @type {string | null} */
  let older = null;

  async function showChart() {
    const rounds = await call("records/chart", { size: charted.value }, charts.next());
    byId("chart").replaceChildren(chart(rounds));
  }

  async function showLayouts() {
    byId("older").hidden = true;
    const { layouts, more } = await call("records/layouts", { before: older }, signal);
    const tiles = layouts.map(finishedTile);
    if (older) byId("layouts").append(...tiles);
    else showStart("layouts", tiles, firstTiles(), "more-layouts", "layout");
    older = more;
    byId("older").hidden = !more;
  }

  async function showUnfinished() {
    const rounds = await call("records/unfinished", {}, signal);
    byId("unfinished").hidden = !rounds.length;
    const tiles = rounds.map(unfinishedTile);
    showStart("unfinished-tiles", tiles, firstTiles(), "more-unfinished", "round");
  }

  async function show() {
    const { sizes, problem } = await call("records/totals", {}, signal);
    const { streak } = await call("records/calendar", { today: today() }, signal);
    notice("problem", problem);
    showSummary(sizes, streak);
    byId("empty").hidden = sizes.length > 0;
    for (const id of ["summary", "overview", "finished"]) byId(id).hidden = !sizes.length;
    showStart("sizes", sizes.map(totalRow), FIRST_SIZES, "more-sizes", "size");
    charted.replaceChildren(
      ...sizes.map(({ size }) => element("option", { value: size }, typeset(size))),
    );
    older = null;
    await Promise.all([showUnfinished(), sizes.length && showChart(), showLayouts()]);
  }

  charted.addEventListener("change", showChart);
  onClick("older", showLayouts);
  connectTransfer(show, signal);
  await Promise.all([engineReady(signal), delivered()]);
  await show();
}
