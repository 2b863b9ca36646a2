// The third part: the solutions, or the proof that there are none.

import { button, byId, counted, element, set } from "../dom.js";
import { moveCount } from "../presses.js";
import { picture } from "./picture.js";
import {
  bestChoice,
  everyChoice,
  freeButtons,
  leadOf,
  onLights,
  rowsAfter,
  solutionFor,
} from "./system.js";
import { buttonName, demand, equation, listed, often, origin, pressList } from "./words.js";

/** With more solutions than this, only the best has a button. */
const MOST_LISTED = 16;

/** @implements {Stage} */
export class Answer {
  #lesson;
  /** @type {number | null} */ #picked = null;
  /** What the buttons were made for. @type {LinearSystem | null} */ #system = null;
  /** The choices that have a button. @type {number[][]} */ #choices = [];

  /** @param {import("./lesson.js").Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
  }

  reset() {
    this.#picked = null;
  }

  /** @param {number} row */
  onRow(row) {
    this.#picked = row;
    this.#lesson.render();
  }

  /** A free button is toggled, and any other shows the row that settles it. @param {Pick<BoardCell, "button">} cell */
  onCell({ button }) {
    const system = this.#lesson.state?.system;
    if (!system || button === null) return;
    const free = freeButtons(system).indexOf(button);
    if (free >= 0) return this.#toggle(free);
    const rows = rowsAfter(system, system.steps.length);
    const row = rows.findIndex((row) => system.buttonOfColumn[leadOf(row)] === button);
    if (row >= 0) this.onRow(row);
  }

  /** @param {number} n which of the free buttons */
  #toggle(n) {
    this.#lesson.change(({ free }) => ({ free: free.with(n, free[n] + 1) }));
  }

  /**
   * @param {LessonState} state
   * @returns {StageView}
   */
  view({ system, free }) {
    if (system !== this.#system) this.#build(system);
    const rows = rowsAfter(system, system.steps.length);
    const view = system.solutions ? this.#solution(system, rows, free) : this.#proof(system, rows);
    byId("quiet").hidden = !system.quiet.length;
    byId("to-game").hidden = !system.solutions;
    byId("verdict").textContent = view.verdict;
    const marks = { picked: view.picked, showsPivots: true, showsFree: true };
    const news = [view.verdict, ...view.meaning].join(" ");
    return { rows, marks, scene: view.scene, meaning: view.meaning, news };
  }

  /**
   * @param {LinearSystem} system
   * @param {Equation[]} rows
   * @param {number[]} free
   */
  #solution(system, rows, free) {
    const presses = solutionFor(system, free);
    for (const [n, node] of [...byId("free").children].entries()) {
      const name = buttonName(system, system.freeColumns[n]);
      const isBinary = system.puzzle.states === 2;
      node.textContent = isBinary ? `Press ${name}` : `Press ${name}: ${free[n]}`;
      set(node, { "aria-pressed": String(free[n] > 0) });
    }
    for (const [n, node] of [...byId("choices").querySelectorAll("button")].entries()) {
      set(node, { "aria-current": this.#choices[n].join() === free.join() });
    }

    const meaning = [
      moveCount(presses) ? `Press ${pressList(system, presses)}.` : "There is nothing to press.",
    ];
    if (this.#picked !== null) {
      const row = rows[this.#picked];
      meaning.push(`Row ${this.#picked + 1} says ${equation(system, row)}. ${demand(system, row)}`);
      if (row.entries.filter(Boolean).length > 1) {
        const name = buttonName(system, leadOf(row));
        const times =
          (presses[system.buttonOfColumn[leadOf(row)]] + system.puzzle.states) %
          system.puzzle.states;
        meaning.push(
          `With your choice for the free buttons, ${name} is ${times ? `pressed ${often(times)}` : "left alone"}.`,
        );
      }
    }
    /** @type {Scene} */
    const scene = {
      lights: system.lights,
      mode: "pick",
      hint: presses,
      outlined: { buttons: freeButtons(system), label: "free" },
    };
    const count = counted(moveCount(presses), "press", "presses");
    const standing = standingOf(system, presses);
    const verdict = standing ? `${count}: the ${standing}.` : `${count}: not the shortest.`;
    return { scene, meaning, verdict, picked: this.#picked };
  }

  /**
   * @param {LinearSystem} system
   * @param {Equation[]} rows
   */
  #proof(system, rows) {
    const picked = this.#picked ?? system.proofs.findIndex(Boolean);
    const [row, proof] = [rows[picked], system.proofs[picked]];
    const meaning = [
      `Row ${picked + 1} says ${equation(system, row)}. ${demand(system, row)}`,
      proof ? `${origin(system, row)} They are marked on the board.` : origin(system, row),
      ...(proof ? [proof] : []),
    ];
    /** @type {Scene} */
    const scene = {
      lights: system.lights,
      mode: "none",
      proof: proof ? onLights(system, row) : undefined,
    };
    return { scene, meaning, verdict: "There is no solution.", picked };
  }

  /** @param {LinearSystem} system */
  #build(system) {
    this.#system = system;
    const { puzzle, freeColumns, solutions, quiet } = system;
    const names = freeColumns.map((column) => buttonName(system, column));
    byId("reading").textContent = [reading(system, names), ...system.remarks].join(" ");
    byId("free").replaceChildren(
      ...(solutions ? names : []).map((_, n) => button([], () => this.#toggle(n))),
    );

    const isFew = puzzle.states ** names.length <= MOST_LISTED;
    this.#choices = isFew ? everyChoice(system) : [bestChoice(system)];
    if (!solutions || !names.length) this.#choices = [];
    const buttons = this.#choices.map((free, n) => {
      const presses = solutionFor(system, free);
      const standing = standingOf(system, presses);
      const count = `${moveCount(presses)}${standing ? ` (${standing})` : ""}`;
      const node = button([isFew ? count : `Show the ${standing}`], () =>
        this.#lesson.change(() => ({ free })),
      );
      return set(node, { "aria-label": isFew && `Solution ${n + 1}, presses: ${count}` });
    });
    const label =
      isFew && buttons.length
        ? [element("span", { class: "soft small" }, "Presses in each solution:")]
        : [];
    byId("choices").replaceChildren(...label, ...buttons);

    const pictures = quiet.map((hint, n) =>
      picture(puzzle, { hint }, `With ${names[n]}:`, pressList(system, hint)),
    );
    byId("quiet-pictures").replaceChildren(...pictures);
  }
}

/**
 * @param {LinearSystem} system
 * @param {number[]} presses
 */
function standingOf({ solutions }, presses) {
  if (!solutions || moveCount(presses) > moveCount(solutions.best)) return null;
  return solutions.isProven ? "shortest" : "best found";
}

/**
 * How to read this reduced matrix.
 * @param {LinearSystem} system
 * @param {string[]} free the names of the free buttons
 */
function reading({ puzzle, solutions }, free) {
  if (!solutions) {
    return (
      "In one row, every button has cancelled out, and yet a change is still needed. " +
      "No step changed the solutions, so the board never had one. That row shows why."
    );
  }
  if (!free.length) {
    return (
      "Every button's column has a pivot, drawn in a circle. So each pivot's row names one button, " +
      "and its last number is how often to press it. The dots show this, the only solution."
    );
  }
  const count = (BigInt(puzzle.states) ** BigInt(free.length)).toLocaleString("en-GB");
  return (
    `A button whose column has no pivot is free: ${listed(free)}. Press the free buttons as you ` +
    `like, and each row then settles the button of its pivot. That makes ${count} solutions. ` +
    "Touch a free button, which is outlined, and watch the dots."
  );
}
