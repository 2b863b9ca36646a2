// Making tries, as functions from one state to the next. Python works out what they show.

import { buttonOf, effects, modulo, pressed } from "../presses.js";
import { asOwn, layoutOf, newPuzzle, setAllLights } from "./state.js";

/** @type {LearningState} */
const NO_TRIES = { switches: null, lights: [], tries: [] };

/**
 * The tries of the puzzle on screen, which may be those of its text. Null if its wiring is given.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {LearningState | null}
 */
export function learningOf(state, { hasOwnRules, learnt }) {
  return hasOwnRules ? (learnt?.learning ?? null) : (state.learning ?? null);
}

/**
 * The lights stay, unless the puzzle is of a kind that tries cannot serve.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {SolverState}
 */
export function startLearning(state, derived) {
  let next = state;
  if (derived.puzzle && !derived.canTry) next = newPuzzle(state);
  else if (state.moves?.length) next = withLightsNow(asOwn(state, derived), state, derived);
  else if (derived.hasOwnRules || derived.isPack) next = asOwn(state, derived);
  return { ...next, learning: NO_TRIES, moves: null };
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} count of the switches that are apart from the lights
 */
export function setSwitches(state, derived, count) {
  const letters = Array.from({ length: count }, (_, index) => String.fromCharCode(65 + index));
  const own = derived.hasOwnRules ? underWay(state, derived) : state;
  return withLearning(own, { switches: count ? letters : null, draft: null });
}

/**
 * As the user's game shows them, leaving aside any try that is being entered.
 * @param {SolverState} state
 * @param {Derived} derived
 */
export function lightsNow(state, derived) {
  const layout = layoutOf(state, derived);
  const moves = state.learning?.draft?.moves ?? state.moves ?? [];
  return layout ? pressed(layout.puzzle, layout.lights, moves) : [];
}

/**
 * The try that is being made, or else the one that unlit would ask for now.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {Draft | null}
 */
export function draftOf(state, derived) {
  const { puzzle } = derived;
  if (state.learning?.draft || !puzzle) return state.learning?.draft ?? null;
  const now = lightsNow(state, derived);
  const press = derived.learnt?.unknown?.tryNext ?? puzzle.buttons[0].name;
  return { press, isBackward: false, before: now, after: now, moves: state.moves };
}

/**
 * Begins that try if need be.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {Partial<Draft>} change
 * @returns {SolverState}
 */
export function changeDraft(state, derived, change) {
  const draft = draftOf(state, derived);
  if (!draft) return state;
  const own = state.learning?.draft ? state : underWay(state, derived);
  return { ...withLearning(own, { draft: { ...draft, ...change } }), moves: null };
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {string} name
 * @param {number} value
 */
export function paintDraft(state, derived, name, value) {
  const light = derived.puzzle?.lights.findIndex((spot) => spot.name === name) ?? -1;
  const after = draftOf(state, derived)?.after;
  if (!after || light < 0) return state;
  return changeDraft(state, derived, { after: after.with(light, value), isTapped: true });
}

/**
 * In Follow, the game shows other lights than the page does. The last move becomes a try.
 * @param {SolverState} state
 * @param {Derived} derived
 */
export function disagree(state, derived) {
  const layout = layoutOf(state, derived);
  if (!layout) return state;
  const { puzzle, lights } = layout;
  const moves = state.moves ?? [];
  const last = moves.at(-1);
  const next = changeDraft(state, derived, {
    press: last === undefined ? "" : puzzle.buttons[buttonOf(last)].name,
    isBackward: (last ?? 0) < 0,
    before: pressed(puzzle, lights, moves.slice(0, -1)),
    isPredicted: true,
    stated: learningOf(state, derived) ? undefined : state,
  });
  if (learningOf(state, derived) || puzzle.isGrid) return next;
  return withLearning(next, { lights: namesOf(puzzle), tries: asTries(puzzle) });
}

/**
 * A wiring that the user gave, as a try of each button, so that only one need be given up.
 * @param {Puzzle} puzzle
 * @returns {PageTry[]}
 */
function asTries(puzzle) {
  return puzzle.buttons.flatMap(({ name, isLocked }, button) => {
    const before = puzzle.lights.map(() => 0);
    for (const { light, amount } of effects(puzzle, button)) {
      if (puzzle.stopsAtEnds) before[light] = Math.min(Math.max(0, -amount), puzzle.states - 1);
    }
    return isLocked ? [] : [{ press: name, before, after: pressed(puzzle, before, [button]) }];
  });
}

/**
 * With no press, the lights are taken as they are, and nothing is learnt.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {SolverState}
 */
export function finishDraft(state, derived) {
  const { puzzle } = derived;
  const own = changeDraft(state, derived, {});
  if (!own.learning?.draft || !puzzle) return state;
  const { press, isBackward, before, after, isTapped, moves, corrects, stated } =
    own.learning.draft;
  const made = press ? [{ press, isBackward, before, after, isTapped }] : [];
  const { tries } = own.learning;
  if (corrects !== undefined) {
    const mended = withMendedLights(own, derived, corrects, after);
    return replaceTry(mended, derived, corrects, made);
  }
  const learnt = withLearning(own, {
    lights: namesOf(puzzle),
    tries: [...tries, ...made],
    draft: null,
  });
  const next = stated && !press ? stated : learnt;
  return { ...setAllLights(next, namesOf(puzzle), after), moves: moves && [] };
}

/**
 * @param {SolverState} state
 * @returns {SolverState}
 */
export function cancelDraft(state) {
  const { stated, moves = null } = state.learning?.draft ?? {};
  return stated ?? { ...withLearning(state, { draft: null }), moves };
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} index
 */
export function correctTry(state, derived, index) {
  const own = settled(state, derived);
  const made = own.learning?.tries[index];
  return made ? withLearning(own, { draft: { ...made, moves: null, corrects: index } }) : state;
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} index
 */
export const dropTry = (state, derived, index) =>
  replaceTry(settled(state, derived), derived, index, []);

/**
 * A wrong try may have left the board wrong, so there is no verdict until the user has checked it.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} index
 * @param {PageTry[]} others
 */
function replaceTry(state, derived, index, others) {
  const tries = state.learning?.tries.toSpliced(index, 1, ...others);
  return changeDraft(withLearning(state, { tries, draft: null }), derived, { press: "" });
}

/**
 * A light that was wrong after one try stayed wrong for as long as only changes were tapped in.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} index of that try
 * @param {number[]} right the lights after it
 */
function withMendedLights(state, derived, index, right) {
  const { puzzle } = derived;
  const tries = [...(state.learning?.tries ?? [])];
  if (!puzzle) return state;
  const slip = right.map((value, light) => value - tries[index].after[light]);
  /** @param {number[]} lights */
  const mended = (lights) =>
    lights.map((value, light) => modulo(value + slip[light], puzzle.states));
  /** The last lights that had the slip in them, while it lasts. @type {number[] | null} */
  let wrong = tries[index].after;
  for (let later = index + 1; later < tries.length && wrong; later += 1) {
    const { before, after, isTapped } = tries[later];
    if (String(before) !== String(wrong)) return withLearning(state, { tries });
    tries[later] = {
      ...tries[later],
      before: mended(before),
      after: isTapped ? mended(after) : after,
    };
    wrong = isTapped ? after : null;
  }
  const next = withLearning(state, { tries });
  const now = lightsNow(state, derived);
  return String(now) === String(wrong) ? setAllLights(next, namesOf(puzzle), mended(now)) : next;
}

/** @param {SolverState} state */
export const dropTries = (state) => withLearning(state, { tries: [], draft: null });

/**
 * What was learnt, as an ordinary puzzle with the same lights. The tries stay with the old one.
 * @param {SolverState} state
 * @param {Derived} derived
 */
export function asLearnt(state, derived) {
  const own = asOwn(settled(state, derived), { ...derived, form: derived.puzzle?.form ?? null });
  const { id, follows } = newPuzzle(state);
  return { ...own, id, follows, learning: null, tookRules: true };
}

/**
 * @param {SolverState} state
 * @param {Partial<LearningState>} change
 * @returns {SolverState}
 */
export function withLearning(state, change) {
  return { ...state, learning: { ...NO_TRIES, ...state.learning, ...change } };
}

/**
 * From the first try on, the lights move on from any text or picture, so the puzzle holds its own.
 * @param {SolverState} state
 * @param {Derived} derived
 */
function underWay(state, derived) {
  const template = state.brought?.picture?.template ?? state.learning?.template;
  const own = { ...asOwn(state, derived), learning: learningOf(state, derived) };
  return withLearning(own, { isUnderWay: true, template });
}

/**
 * The moves made in Follow were made in the game, so they stay made when the wiring changes.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {SolverState}
 */
function settled(state, derived) {
  return withLightsNow(withLearning(underWay(state, derived), { draft: null }), state, derived);
}

/**
 * @param {SolverState} next
 * @param {SolverState} state
 * @param {Derived} derived
 */
function withLightsNow(next, state, derived) {
  const names = derived.puzzle ? namesOf(derived.puzzle) : [];
  return setAllLights(next, names, lightsNow(state, derived));
}

/** @param {Puzzle} puzzle */
const namesOf = ({ lights }) => lights.map(({ name }) => name);
