// The tutor's panel: the stage, the next press and its reason, and the chase table.

import { element, sentence } from "./dom.js";

const STAGES = { chase: "Chase down", top: "Fix the top row", finish: "Chase to dark" };

/**
 * The lesson after a press, or null if the press was not one of the next steps.
 * @param {Lesson} lesson
 * @param {number} button
 */
export function lessonAfter(lesson, button) {
  const [next] = lesson.steps;
  const step = lesson.steps.find(
    (step) => step.button === button && step.stage === next.stage && step.row === next.row,
  );
  return step ? { ...lesson, steps: lesson.steps.filter((other) => other !== step) } : null;
}

/**
 * The next press, as marks for the board.
 * @param {Puzzle} puzzle
 * @param {Lesson} lesson
 */
export const nextPress = (puzzle, lesson) =>
  puzzle.buttons.map((_, button) => Number(button === lesson.steps[0]?.button));

/** @param {Lesson} lesson */
export const advice = (lesson) => lesson.steps[0]?.reason ?? lesson.ending;

/**
 * @param {HTMLElement} panel
 * @param {Puzzle} puzzle
 * @param {Lesson} lesson
 * @param {boolean} hasWandered
 */
export function showLesson(panel, puzzle, lesson, hasWandered) {
  const stage = lesson.steps[0]?.stage;
  const stages = Object.entries(STAGES).map(([name, label]) =>
    element("li", { "aria-current": name === stage && "step" }, label),
  );
  const columns = lesson.table[0]?.top.length ?? 0;
  const [top, bottom] = [puzzle.lights.slice(0, columns), puzzle.lights.slice(-columns)];
  const rows = lesson.table.map((line) =>
    element(
      "tr",
      { "aria-current": line.applies && stage === "top" },
      element("td", {}, strip(line.bottom, bottom, "strip")),
      element("td", {}, strip(line.top, top, "strip top")),
    ),
  );
  const headings = [lesson.isNarrow ? "Bottom row" : "For each lit light", "Press in the top row"];
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", {}, text)))),
    element("tbody", {}, ...rows),
  );
  const scroll = element(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": "Chase table" },
    table,
  );
  const note = lesson.isNarrow
    ? lesson.shortForm.length &&
      `In short: ${lesson.shortForm.join("; ")}. A cell named twice cancels`
    : "Use every line that applies. A cell that comes up twice cancels";
  panel.replaceChildren(
    element("ul", { class: "stages" }, ...stages),
    element(
      "p",
      { class: "step" },
      hasWandered ? "No harm done; we go on from here. " : "",
      advice(lesson),
    ),
    scroll,
    note ? element("p", { class: "soft small" }, sentence(note)) : "",
  );
  const current = rows.find((row) => row.hasAttribute("aria-current"));
  if (current) scroll.scrollTop = current.offsetTop - scroll.clientHeight / 2;
}

/**
 * @param {string} row of 0 and 1
 * @param {Spot[]} spots
 * @param {string} kind
 */
function strip(row, spots, kind) {
  const names = spots.filter((_, column) => row[column] === "1").map((spot) => spot.name);
  const cells = [...row].map((mark) => element("span", { class: mark === "1" && "on" }));
  return element(
    "span",
    { class: kind, role: "img", "aria-label": names.join(" ") || "none" },
    ...cells,
  );
}
