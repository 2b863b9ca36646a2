// A board that is too wide for a phone may come with a narrower drawing, as a cube's net does.

/** In cells: at the size that a finger needs, a phone has room for no more across. */
const MOST_ACROSS = 10;

export const narrowScreen = matchMedia("(max-width: 30rem)");

/** The board is rebuilt for each new object, so each is made once. @type {WeakMap<Puzzle, Puzzle>} */
const drawn = new WeakMap();

/** The puzzle as this screen should draw it. @param {Puzzle} puzzle */
export function fitted(puzzle) {
  const { upright, width } = puzzle;
  const isBetter = upright && width > MOST_ACROSS && upright.width <= MOST_ACROSS;
  if (!isBetter || !narrowScreen.matches) return puzzle;
  const redrawn = drawn.get(puzzle) ?? { ...puzzle, ...upright };
  drawn.set(puzzle, redrawn);
  return redrawn;
}
