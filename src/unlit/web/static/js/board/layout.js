// Where a board's cells go. The engine places them, except for sliders, which only a page draws.

/** A slider's width, in cells: at this, one cell is a fingertip on a phone. */
const SLIDER_WIDTH = 7;
/** The cell at each end of a slider moves it one step, and its track lies between them. */
const SLIDER_END = 1 / SLIDER_WIDTH;
const ROOM_FOR_NAMES = 0.3;
const ARROW = /^[\u2190-\u21ff\u2b05-\u2b07\u27a1^v<>]/;

/** A wiring's lights are, where they are named as a grid's cells. @param {Puzzle} puzzle */
export const isOnGrid = ({ isGrid, outline }) => isGrid || outline === "square";

/**
 * @param {Puzzle} puzzle
 * @returns {BoardLayout}
 */
export function layOut(puzzle) {
  const look = lookOf(puzzle);
  if (look === "slider") return stackedSliders(puzzle);
  return {
    look,
    across: puzzle.width,
    down: puzzle.height + (isOnGrid(puzzle) && !puzzle.hasOwnButtons ? 0 : ROOM_FOR_NAMES),
    lights: puzzle.lights,
    buttons: puzzle.hasOwnButtons ? puzzle.buttons : [],
  };
}

/**
 * The same without the buttons, for a picture of the lights.
 * @param {Puzzle} puzzle
 * @returns {BoardLayout}
 */
export function layOutLights(puzzle) {
  const layout = layOut(puzzle);
  if (puzzle.isGrid) return layout;
  return { ...layout, down: Math.max(...layout.lights.map(({ y }) => y)) + 0.5, buttons: [] };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Look}
 */
function lookOf(puzzle) {
  const { states, symbols, stopsAtEnds, twoWay } = puzzle;
  const isGrid = isOnGrid(puzzle);
  if (stopsAtEnds && !isGrid) return "slider";
  const pointsByItself = symbols?.every((symbol) => ARROW.test(symbol));
  if (states === 2 || pointsByItself) return "lamp";
  return twoWay || stopsAtEnds || !isGrid ? "dial" : "lamp";
}

/**
 * One slider under another, like the plates of a lock, and any buttons below them.
 * @param {Puzzle} puzzle
 * @returns {BoardLayout}
 */
function stackedSliders(puzzle) {
  const ownButtons = puzzle.hasOwnButtons ? puzzle.buttons : [];
  const across = ownButtons.length ? Math.max(SLIDER_WIDTH, puzzle.width) : SLIDER_WIDTH;
  const lights = puzzle.lights.map(({ name }, row) => ({ name, x: across / 2, y: row + 0.5 }));
  const buttons = ownButtons.map(({ name, x, y }) => ({
    name,
    x: x + (across - puzzle.width) / 2,
    y: y - ownButtons[0].y + lights.length + 0.7,
  }));
  const lastButton = buttons.at(-1);
  const down = lastButton ? lastButton.y + 0.5 + ROOM_FOR_NAMES : lights.length;
  return { look: "slider", across, down, lights, buttons };
}

/**
 * The state under a pointer on a slider. At its ends, this is outside the states.
 * @param {number} across from 0 to 1
 * @param {number} states
 */
export function sliderState(across, states) {
  return Math.floor(((across - SLIDER_END) / (1 - 2 * SLIDER_END)) * states);
}

/**
 * Tells the stylesheet a board's size and kind.
 * @param {HTMLElement} surface
 * @param {Puzzle} puzzle
 * @param {BoardLayout} layout
 */
export function frame(surface, puzzle, { look, across, down }) {
  surface.dataset.outline = puzzle.outline;
  surface.dataset.look = look;
  surface.toggleAttribute("data-stops", Boolean(puzzle.stopsAtEnds));
  surface.toggleAttribute("data-choosy", Boolean(puzzle.ownLight?.length || puzzle.walk));
  surface.toggleAttribute("data-walk", Boolean(puzzle.walk));
  surface.style.setProperty("--across", String(across));
  surface.style.setProperty("--down", String(down));
  surface.style.setProperty("--states", String(puzzle.states));
  surface.style.setProperty("--slider-width", String(SLIDER_WIDTH));
}

/**
 * @template {HTMLElement} T
 * @param {T} node
 * @param {{ x: number, y: number }} centre
 */
export function place(node, { x, y }) {
  node.style.setProperty("--x", String(x));
  node.style.setProperty("--y", String(y));
  return node;
}
