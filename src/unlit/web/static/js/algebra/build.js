// The first part: where each number of the matrix comes from.

import { call } from "../api.js";
import { byId, onClick, set } from "../dom.js";
import { onButtons } from "./system.js";
import { arithmetic, demand, effect, equation, need } from "./words.js";

/** @implements {Stage} */
export class Build {
  #lesson;
  /** @type {Pick<BoardCell, "light" | "button">} */ #cell = { light: null, button: null };
  #isPainting = false;

  /** @param {import("./lesson.js").Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    onClick("paint", () => {
      this.#isPainting = !this.#isPainting;
      lesson.render();
    });
  }

  reset() {
    this.#cell = { light: null, button: null };
    this.#isPainting = false;
  }

  /** @param {number} row */
  onRow(row) {
    this.onCell({ light: this.#lesson.state?.system.lightOfRow[row] ?? null, button: null });
  }

  /**
   * @param {Pick<BoardCell, "light" | "button">} cell
   * @param {CellUse} [use]
   */
  onCell({ light, button }, use) {
    const state = use?.state ?? null;
    this.#cell = { light, button: state === null ? button : null };
    if (state === null || light === null) return this.#lesson.render();
    this.#lesson.change(async ({ code, system }) => {
      const request = { rules: { code }, lights: system.lights.with(light, state) };
      return { ...(await call("algebra/board", request, this.#lesson.signal)), step: 0, own: [] };
    });
  }

  /**
   * @param {LessonState} state
   * @returns {StageView}
   */
  view({ system }) {
    const { puzzle, lights, rows } = system;
    const { light, button } = this.#cell;
    const row = system.lightOfRow.indexOf(light ?? -1);
    const column = system.buttonOfColumn.indexOf(button ?? -1);
    /** @type {Scene} */
    const scene = { lights, mode: this.#isPainting ? "paint" : "inspect" };
    const meaning = [];

    if (column >= 0) {
      const changed = system.lightOfRow.filter((_, row) => rows[row].entries[column]);
      scene.outlined = { lights: changed, label: "changed by the button" };
      meaning.push(effect(system, column));
    } else if (button !== null) {
      meaning.push(`The button ${puzzle.buttons[button].name} is locked, so it has no column.`);
    }
    if (row >= 0) {
      scene.hint = onButtons(system, rows[row]);
      scene.hintLabel = "in the equation";
      meaning.push(
        need(system, row),
        `The dotted buttons change it. Let a button's name stand for how often it is pressed, and the row says ${equation(system, rows[row])}. ${arithmetic(system)}`,
        demand(system, rows[row]),
      );
    } else if (light !== null) {
      meaning.push(`The light ${puzzle.lights[light].name} does not matter, so it has no row.`);
    }
    if (this.#isPainting) meaning.unshift("Touch the lights, and watch the last column.");

    set(byId("paint"), { "aria-pressed": String(this.#isPainting) });
    byId("rules-line").textContent = [puzzle.line, ...system.remarks].join(" ");
    const marks = { picked: row < 0 ? null : row, column: column < 0 ? null : column };
    return { rows, marks: { ...marks, showsLights: true }, scene, meaning };
  }
}
