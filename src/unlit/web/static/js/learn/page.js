// The Learn page: a live board for each idea.

import { isEngineReady, Latest } from "../api.js";
import { announce, byId, counted, find } from "../dom.js";
import { advice, lessonAfter, nextPress, showLesson } from "../lesson.js";
import { lookUp } from "../prepared.js";
import { followed, pressed, pressesOf, sum } from "../presses.js";
import { Demo } from "./demo.js";

const HELD_UP = "The way on from here will show once the engine has loaded. Or reset the board.";

/** @param {AbortSignal} signal */
export async function mount(signal) {
  const [three, five, ordered] = await Promise.all([
    lookUp("learn/facts", { size: 3 }, signal),
    lookUp("learn/facts", { size: 5 }, signal),
    lookUp("learn/ordered", {}, signal),
  ]);
  theRule(three);
  doublePress(three);
  anyOrder(three);
  quietPattern(five);
  impossibleBoard(five);
  await Promise.all([
    chase(five, signal),
    sizes(signal),
    ...ordered.map((example) => orderedMode(example, signal)),
  ]);
}

/** @param {Puzzle} puzzle */
const dark = (puzzle) => puzzle.lights.map(() => 0);

/**
 * @param {Puzzle} puzzle
 * @param {string[]} names of cells
 * @returns the layout that pressing them solves, and marks on them
 */
function solvedBy(puzzle, names) {
  const buttons = names.map((name) => puzzle.buttons.findIndex((cell) => cell.name === name));
  const marks = puzzle.buttons.map(({ name }) => (names.includes(name) ? 1 : 0));
  return { layout: pressed(puzzle, dark(puzzle), buttons), marks };
}

/** @param {Facts} facts */
function theRule({ puzzle }) {
  const { layout } = solvedBy(puzzle, ["B2"]);
  new Demo("rule", puzzle, layout, (demo) => ({
    note: demo.isSolved ? "Every light is off. You have won." : "",
  }));
}

/** @param {Facts} facts */
function doublePress({ puzzle, practice }) {
  new Demo("twice", puzzle, practice, (demo) => {
    const haveCancelled = demo.presses.length > 0 && sum(demo.left(dark(puzzle))) === 0;
    return { note: haveCancelled ? "Back where you began." : "" };
  });
}

/** @param {Facts} facts */
function anyOrder({ puzzle }) {
  const { layout, marks } = solvedBy(puzzle, ["A1", "C2", "B3"]);
  new Demo("order", puzzle, layout, (demo) => {
    const names = demo.presses.map((press) => puzzle.buttons[press].name);
    return { hint: demo.left(marks), note: demo.isSolved ? `Dark, by ${names.join(", ")}.` : "" };
  }).board.showNames(true);
}

/**
 * @param {Facts} facts
 * @param {AbortSignal} signal
 */
async function chase({ puzzle, practice }, signal) {
  const latest = new Latest(signal);
  /** @type {Lesson | null} */ let lesson = null;
  let hasWandered = false;
  const demo = new Demo("chase", puzzle, practice, () => {
    if (!lesson) {
      const step = byId("chase-note").querySelector(".step");
      if (step && hasWandered && !isEngineReady()) step.textContent = HELD_UP;
      return {};
    }
    showLesson(byId("chase-note"), puzzle, lesson, hasWandered);
    return { hint: nextPress(puzzle, lesson) };
  });
  demo.board.showNames(true);
  demo.onMove = async (press) => {
    lesson = lesson && press !== null ? lessonAfter(lesson, press) : null;
    hasWandered = !lesson && press !== null;
    const request = { rules: { code: puzzle.code }, lights: demo.lights };
    lesson ??= await lookUp("learn/lesson", request, latest.next());
    demo.render();
    if (lesson && press !== null) announce(advice(lesson));
  };
  await demo.onMove(null);
}

/** @param {number[][]} patterns */
const smallest = (patterns) => patterns.toSorted((one, other) => sum(one) - sum(other))[0];

/** @param {Facts} facts */
function quietPattern({ puzzle, quiet }) {
  const pattern = smallest(quiet);
  new Demo("quiet", puzzle, dark(puzzle), (demo) => {
    const hint = demo.left(pattern);
    const ending = `${sum(pattern)} presses, and nothing has changed.`;
    return { hint, note: sum(hint) ? `${sum(hint)} to go.` : ending };
  });
}

/** @param {Facts} facts */
function impossibleBoard({ puzzle, quiet }) {
  const proof = smallest(quiet);
  const layout = dark(puzzle).with(proof.indexOf(1), 1);
  new Demo("odd", puzzle, layout, (demo) => {
    const lit = sum(demo.lights.filter((_, light) => proof[light]));
    return { proof, note: `Marked and lit: ${lit}, which is ${lit % 2 ? "odd" : "even"}.` };
  });
}

/** @param {AbortSignal} signal */
async function sizes(signal) {
  const slider = find("#size", HTMLInputElement);
  const latest = new Latest(signal);
  async function show() {
    const size = slider.valueAsNumber;
    const { puzzle, solutions, quiet } = await lookUp("learn/facts", { size }, latest.next());
    const number = solutions?.toLocaleString();
    const words = quiet.length
      ? `${counted(quiet.length, "independent quiet pattern")}, and one is marked. ` +
        `1 board in ${number} can be solved, and it has ${number} solutions.`
      : "no quiet patterns. Every board has exactly one solution.";
    new Demo("sizes", puzzle, dark(puzzle), (demo) => ({
      hint: quiet.length ? demo.left(quiet[0]) : undefined,
      note: `${size}×${size} has ${words}`,
    }));
  }
  slider.addEventListener("input", show);
  await show();
}

/**
 * @param {OrderedExample} example
 * @param {AbortSignal} signal
 */
async function orderedMode({ puzzle, layout }, signal) {
  const latest = new Latest(signal);
  /** Null if there is no way to win, and undefined until that is known. */
  /** @type {Plan | null | undefined} */ let plan;
  const demo = new Demo(puzzle.mode, puzzle, layout, (demo) => {
    if (demo.isSolved) return { note: `Dark, in ${counted(demo.presses.length, "move")}.` };
    if (plan === null) return { note: "From here there is no way to win. Reset the board." };
    const order = plan?.order;
    if (!order) return demo.presses.length && !isEngineReady() ? { note: HELD_UP } : {};
    const turn = demo.presses.length % 2 ? "A dark cell's turn. " : "A lit cell's turn. ";
    const toGo = `${counted(order.length, "move")} to go.`;
    return { order, note: puzzle.ownLight.length > 1 ? turn + toGo : toGo };
  });
  demo.onMove = async (press) => {
    plan = (plan && press !== null && followed(plan, press)) || undefined;
    if (plan) return;
    const request = { mode: puzzle.mode, presses: demo.presses };
    const { order } = await lookUp("learn/order", request, latest.next());
    plan = order && { order, presses: pressesOf(puzzle, order) };
    demo.render();
  };
  await demo.onMove(null);
}
