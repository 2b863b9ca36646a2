// The records page.

import { call, engineReady, Latest } from "../api.js";
import { byId, counted, element, find, onClick, typeset } from "../dom.js";
import { layoutTile, unfinishedTile } from "../layout-names.js";
import { notice } from "../notices.js";
import { delivered } from "../play/outbox.js";
import { chart } from "./chart.js";
import { connectTransfer } from "./transfer.js";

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
  const { par, best_clean: clean, best_assisted: assisted } = layout;
  const facts = [`Par ${par}`];
  if (clean) facts.push(`Best: ${counted(clean, "click")}${clean === par ? " ★" : ""}`);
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
    if (!older) byId("layouts").replaceChildren();
    byId("layouts").append(...layouts.map(finishedTile));
    older = more;
    byId("older").hidden = !more;
  }

  async function showUnfinished() {
    const rounds = await call("records/unfinished", {}, signal);
    byId("unfinished").hidden = !rounds.length;
    byId("unfinished-tiles").replaceChildren(...rounds.map(unfinishedTile));
  }

  async function show() {
    const { sizes, problem } = await call("records/totals", {}, signal);
    notice("problem", problem);
    byId("empty").hidden = sizes.length > 0;
    for (const id of ["overview", "finished"]) byId(id).hidden = !sizes.length;
    byId("sizes").replaceChildren(...sizes.map(totalRow));
    charted.replaceChildren(
      ...sizes.map(({ size }) => element("option", { value: size }, typeset(size))),
    );
    older = null;
    await Promise.all([showUnfinished(), sizes.length && showChart(), showLayouts()]);
    byId("transfer").hidden = false;
  }

  charted.addEventListener("change", showChart);
  onClick("older", showLayouts);
  connectTransfer(show, signal);
  await Promise.all([engineReady(signal), delivered()]);
  await show();
}
