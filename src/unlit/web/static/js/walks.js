// The mode walk, without the engine: where the walker is, where it may go, and a walk in words.
// A test holds these to the model. `made` is always the cells entered so far, by index.

/** @type {Record<string, [number, number]>} */
export const STRAIGHT = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** The most by which a swipe may miss a step's direction, as a cosine. */
const NEAR_ENOUGH = 0.7;
/** In cells: two visits to one cell, and all of them. */
const [APART, WIDEST] = [0.28, 0.6];

/**
 * Null until the first step, if that may be onto any cell.
 * @param {Puzzle} puzzle
 * @param {number[]} made
 */
export const walkerAt = ({ walk }, made = []) => made.at(-1) ?? walk?.at ?? null;

/**
 * Whether `once` forbids entering a cell again.
 * @param {Puzzle} puzzle
 * @param {number[]} made
 * @param {number} cell
 */
export const isUsedUp = ({ walk, goal }, made, cell) =>
  Boolean(walk?.once) && goal?.[cell] !== null && (cell === walk?.at || made.includes(cell));

/**
 * Why the walker may not step onto a cell that is not locked, or null if it may.
 * @param {Puzzle} puzzle
 * @param {number[]} made
 * @param {number} cell
 */
export function barrier(puzzle, made, cell) {
  const at = walkerAt(puzzle, made);
  if (at !== null && !puzzle.walk?.steps[at].some(({ to }) => to === cell)) {
    return "Step to a tile beside you.";
  }
  return isUsedUp(puzzle, made, cell) ? "No tile may be stepped on twice." : null;
}

/**
 * Whether nothing that the walker can still reach would change a light, or end the walk.
 * @param {Puzzle} puzzle
 * @param {number[]} made
 * @param {boolean} areLightsRight
 */
export function isDeadEnd(puzzle, made, areLightsRight) {
  const { walk, buttons, goal } = puzzle;
  const at = walkerAt(puzzle, made);
  if (!walk || at === null) return false;
  /** @type {Set<number>} */
  const reached = new Set();
  /** @param {number} from */
  const stepFrom = (from) => {
    for (const { to } of walk.steps[from]) {
      if (!buttons[to].isLocked && !isUsedUp(puzzle, made, to)) reached.add(to);
    }
  };
  stepFrom(at);
  for (const cell of reached) stepFrom(cell); // a set grows as it is read
  if (areLightsRight && (walk.exit === null || walk.exit === at || reached.has(walk.exit))) {
    return false;
  }
  return ![...reached].some((cell) => buttons[cell].changes.some((n) => goal?.[n] !== null));
}

/**
 * The cell that a swipe or an arrow key leads to, if there is one that way.
 * @param {Puzzle} puzzle
 * @param {number} from
 * @param {[number, number]} way how far right and down
 */
export function stepTowards({ walk, lights }, from, [right, down]) {
  const scored = (walk?.steps[from] ?? []).map(({ to, direction }) => {
    const drawn = [lights[to].x - lights[from].x, lights[to].y - lights[from].y];
    const [x, y] = STRAIGHT[direction ?? ""] ?? drawn; // a straight step may go over an edge
    return { to, cosine: (x * right + y * down) / Math.hypot(x, y) / Math.hypot(right, down) };
  });
  const [best] = scored.sort((one, other) => other.cosine - one.cosine);
  return best?.cosine >= NEAR_ENOUGH ? best.to : null;
}

/**
 * Steps in one direction. A step with none, such as a first one onto any cell, stands alone.
 * @param {Puzzle} puzzle
 * @param {number | null} start
 * @param {number[]} cells
 */
export function walkRuns({ walk, lights }, start, cells) {
  /** @type {{ direction: string | null, cells: number[], words: string }[]} */
  const runs = [];
  let from = start;
  for (const cell of cells) {
    const step = from === null ? undefined : walk?.steps[from].find(({ to }) => to === cell);
    const direction = step?.direction ?? null;
    if (!direction || direction !== runs.at(-1)?.direction) {
      runs.push({ direction, cells: [], words: "" });
    }
    const run = runs[runs.length - 1];
    run.cells.push(cell);
    const how = from === null ? "start on" : "over the edge to";
    run.words = direction ? `${direction} ${run.cells.length}` : `${how} ${lights[cell].name}`;
    from = cell;
  }
  return runs;
}

/**
 * Where to draw each visit. Those to one cell lie along its diagonal, so no line hides another.
 * @param {Puzzle} puzzle
 * @param {number[]} cells
 */
export function trail({ lights }, cells) {
  return cells.map((cell, index) => {
    const earlier = cells.slice(0, index).filter((other) => other === cell).length;
    const last = cells.filter((other) => other === cell).length - 1;
    const shift = (earlier - last / 2) * Math.min(APART, WIDEST / Math.max(1, last));
    return { x: lights[cell].x + shift, y: lights[cell].y - shift };
  });
}
