// The second part: the steps, whether watched or chosen by the student.

import { byId, element, find, onClick, set } from "../dom.js";
import { picture } from "./picture.js";
import { textOf } from "./place.js";
import { leadOf, onButtons, onLights, rowsAfter } from "./system.js";
import { arithmetic, demand, equation, origin } from "./words.js";

/** Playing takes about this long in all, within these bounds for one step. */
const PLAY_MS = { whole: 60_000, least: 300, most: 1800 };
/** Safari limits how often the address may change, so the slider must settle first. */
const SLIDER_SETTLES_MS = 150;
const FINISHED = "The matrix is reduced, and the answer can be read off.";

/** @implements {Stage} */
export class Reduce {
  #lesson;
  /** The row that the student is looking at, in place of the last step. @type {number | null} */
  #picked = null;
  /** The row to add, swap or multiply. */
  #source = 0;
  /** What touching a row will do with the source. @type {"add" | "swap" | null} */
  #pending = null;
  #showsHint = false;
  #playTimer = 0;
  #sliderTimer = 0;
  #slider = find("#progress", HTMLInputElement);
  #times = find("#times", HTMLSelectElement);
  #factor = find("#factor", HTMLSelectElement);

  /** @param {import("./lesson.js").Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    lesson.signal.addEventListener("abort", () => this.reset());
    onClick("back", () => this.#move(({ step }) => ({ step: step - 1 })));
    onClick("next", () => this.#move(({ step }) => ({ step: step + 1 })));
    onClick("play", () => this.#togglePlay());
    onClick("add", () => this.#arm("add"));
    onClick("swap", () => this.#arm("swap"));
    onClick("scale", () => this.#take("scale", this.#source, Number(this.#factor.value)));
    onClick("undo", () =>
      this.#move(({ step, own }) => (step ? { step: step - 1, own: own.slice(0, step - 1) } : {})),
    );
    onClick("hint", () => this.#hint());
    this.#times.addEventListener("change", lesson.render);
    this.#slider.addEventListener("input", () => {
      const step = this.#slider.valueAsNumber;
      this.#move(() => ({ step }), "leave");
      this.#sliderTimer = setTimeout(() => lesson.change(() => ({})), SLIDER_SETTLES_MS);
    });
    byId("lesson").addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#pending) this.#arm(this.#pending);
    });
  }

  reset() {
    this.#stop();
    clearTimeout(this.#sliderTimer);
    this.#picked = this.#pending = null;
    this.#showsHint = false;
  }

  /** @param {number} row */
  onRow(row) {
    if (this.#pending && row !== this.#source) {
      this.#take(this.#pending, row, this.#pending === "add" ? Number(this.#times.value) : 1);
      return;
    }
    this.#stop();
    this.#picked = this.#source = row;
    this.#pending = null;
    this.#lesson.render();
  }

  /**
   * @param {LessonChange} change
   * @param {"replace" | "leave"} address
   */
  #move(change, address = "replace") {
    this.reset();
    return this.#lesson.change(change, address);
  }

  /** @param {"add" | "swap"} kind */
  #arm(kind) {
    this.#stop();
    this.#picked = this.#source;
    this.#pending = this.#pending === kind ? null : kind;
    this.#lesson.render();
    // A row is to be touched next, and the keyboard would have every other tool to pass.
    if (this.#pending) find("#matrix [aria-current]", HTMLElement).focus({ preventScroll: true });
  }

  /**
   * @param {RowStep["kind"]} kind
   * @param {number} row
   * @param {number} times
   */
  #take(kind, row, times) {
    const [upper, lower] = [row, this.#source].sort((one, other) => one - other);
    const chosen =
      kind === "swap"
        ? { kind, row: upper, other: lower, times }
        : { kind, row, other: this.#source, times };
    this.#move(({ system, step }) => {
      const steps = system.steps.map((shown) => shown.step);
      const isNext = textOf(steps.slice(step, step + 1)) === textOf([chosen]);
      return { step: step + 1, ...(isNext ? {} : { own: [...steps.slice(0, step), chosen] }) };
    });
  }

  #hint() {
    // Steps of the student's own that lie ahead would be no hint, so they go.
    this.#move(({ step, own }) => {
      this.#showsHint = true;
      return { own: own.slice(0, step) };
    });
  }

  #togglePlay() {
    if (this.#playTimer) {
      this.#stop();
      return this.#lesson.render();
    }
    this.#move(({ system, step }) => {
      const { whole, least, most } = PLAY_MS;
      const pause = Math.max(least, Math.min(most, whole / system.steps.length));
      this.#stop();
      this.#playTimer = setInterval(
        () => this.#lesson.change(({ step }) => ({ step: step + 1 })),
        pause,
      );
      return { step: step < system.steps.length ? step + 1 : 0 };
    });
  }

  #stop() {
    clearInterval(this.#playTimer);
    this.#playTimer = 0;
  }

  /**
   * @param {LessonState} state
   * @returns {StageView}
   */
  view({ system, step }) {
    const rows = rowsAfter(system, step);
    const isFinished = step === system.steps.length;
    if (isFinished) this.#stop();
    const last =
      this.#picked === null && !this.#showsHint ? system.steps[step - 1]?.step : undefined;
    const hinted = this.#showsHint ? system.steps[step]?.step : undefined;
    const shown = hinted ?? last;
    if (this.#picked === null)
      this.#source = shown?.kind === "swap" ? shown.row : (shown?.other ?? 0);

    const said = this.#said(system, step);
    this.#showControls(system, step, said);
    const index = last?.row ?? this.#source;
    const row = rows[index];
    const before = last && rowsAfter(system, step - 1);
    byId("row-pictures").replaceChildren(
      ...(last && before ? stepPictures(system, last, before, rows) : rowPictures(system, row)),
    );
    set(byId("row-pictures"), { "data-sum": last?.kind === "add" });

    const meaning = [
      `Row ${index + 1} ${last ? "now " : ""}says ${equation(system, row)}. ${demand(system, row)}`,
      last?.kind === "add"
        ? `The dots are added cell by cell. ${arithmetic(system)}`
        : origin(system, row),
    ];
    const column = shown ? leadOf(rows[hinted ? shown.other : this.#source]) : -1;
    const marks = {
      picked: this.#source,
      changed: shown ? [shown.kind === "swap" ? shown.other : shown.row] : [],
      column: column < 0 ? null : column,
      showsPivots: true,
    };
    const isLooking = this.#picked !== null && !this.#pending;
    const news = this.#playTimer ? "" : isLooking ? undefined : `${said} ${last ? meaning[0] : ""}`;
    return { rows, marks, meaning, news };
  }

  /**
   * @param {LinearSystem} system
   * @param {number} step
   */
  #said({ steps }, step) {
    const source = `row ${this.#source + 1}`;
    const multiple = this.#times.value === "1" ? source : `${this.#times.value} times ${source}`;
    if (this.#pending === "add") return `Now touch the row to add ${multiple} to.`;
    if (this.#pending === "swap") return `Now touch the row to swap ${source} with.`;
    if (this.#showsHint) return steps[step] ? `Hint: ${steps[step].sentence}` : FINISHED;
    const ending = step === steps.length ? FINISHED : "";
    if (!step)
      return (
        ending ||
        `The start. There are ${steps.length} steps to go.`.replace("are 1 steps", "is 1 step")
      );
    return `Step ${step} of ${steps.length}: ${steps[step - 1].sentence} ${ending}`;
  }

  /**
   * A control that cannot be used keeps the focus, so that the keyboard does not lose its place.
   * @param {LinearSystem} system
   * @param {number} step
   * @param {string} said
   */
  #showControls({ puzzle: { states }, steps }, step, said) {
    byId("said").textContent = said;
    byId("play").textContent = this.#playTimer ? "Pause" : "Play";
    byId("picked").textContent = `Row ${this.#source + 1}:`;
    for (const id of ["back", "undo"]) set(byId(id), { "aria-disabled": step === 0 });
    set(byId("next"), { "aria-disabled": step === steps.length });
    for (const id of ["add", "swap"])
      set(byId(id), { "aria-pressed": String(this.#pending === id) });
    byId("on-to-answer").classList.toggle("primary", step === steps.length);
    set(this.#slider, { max: steps.length, "aria-valuetext": `${step} of ${steps.length}` });
    this.#slider.valueAsNumber = step;

    this.#times.hidden = byId("scaling").hidden = states === 2;
    if (this.#times.length !== states - 1) {
      const numbers = Array.from({ length: states - 1 }, (_, n) => n + 1);
      this.#times.replaceChildren(
        ...numbers.map((value) => element("option", { value }, `${value}×`)),
      );
      this.#factor.replaceChildren(
        ...numbers.slice(1).map((value) => element("option", {}, String(value))),
      );
    }
  }
}

/**
 * @param {LinearSystem} system
 * @param {Equation} row
 */
function rowPictures(system, row) {
  const { puzzle, lights } = system;
  return [
    picture(puzzle, { lights, proof: onLights(system, row) }, "Its lights", ""),
    picture(puzzle, { hint: onButtons(system, row) }, "Its buttons", `= ${row.change}`),
  ];
}

/**
 * The rows that a step used, and the row that it made.
 * @param {LinearSystem} system
 * @param {RowStep} step
 * @param {Equation[]} before
 * @param {Equation[]} after
 */
function stepPictures(system, { kind, row, other, times }, before, after) {
  /**
   * @param {string} title
   * @param {Equation} shown
   */
  const dots = (title, shown) =>
    picture(system.puzzle, { hint: onButtons(system, shown) }, title, `= ${shown.change}`);
  const made = dots(`New row ${row + 1}`, after[row]);
  if (kind === "swap") return [made, dots(`New row ${other + 1}`, after[other])];
  const old = dots(`Old row ${row + 1}`, before[row]);
  if (kind === "scale") return [old, made];
  const added = dots(`Row ${other + 1}`, before[other]);
  return [old, set(added, { "data-times": times > 1 && `${times}×` }), made];
}
