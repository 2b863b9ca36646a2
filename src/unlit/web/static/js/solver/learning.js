// Making tries, as functions from one state to the next. Python works out what they show.

import { buttonOf, pressed } from "../presses.js";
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
  return changeDraft(state, derived, { after: after.with(light, value) });
}

/**
 * In Follow, the game shows other lights than the page does. The last move becomes a try.
 * @param {SolverState} state
 * @param {Derived} derived
 */
export function disagree(state, derived) {
  const layout = layoutOf(state, derived);
  const moves = state.moves ?? [];
  const last = moves.at(-1);
  if (!layout || last === undefined) return changeDraft(state, derived, { press: "" });
  return changeDraft(state, derived, {
    press: layout.puzzle.buttons[buttonOf(last)].name,
    isBackward: last < 0,
    before: pressed(layout.puzzle, layout.lights, moves.slice(0, -1)),
  });
}

/**
 * With no press, the lights are taken as they are, and nothing is learnt.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {SolverState}
 */
export function finishDraft(state, derived) {
  const layout = layoutOf(state, derived);
  const own = changeDraft(state, derived, {});
  if (!own.learning?.draft || !layout) return state;
  const { moves, corrects, ...made } = own.learning.draft;
  let { tries } = own.learning;
  // A try that is corrected gives the lights only if nothing has changed them since.
  const givesLights =
    corrects === undefined || String(tries[corrects].after) === String(layout.lights);
  tries = tries.toSpliced(corrects ?? tries.length, 1, ...(made.press ? [made] : []));
  const names = layout.puzzle.lights.map(({ name }) => name);
  const next = withLearning(own, { lights: names, tries, draft: null });
  return { ...(givesLights ? setAllLights(next, names, made.after) : next), moves: moves && [] };
}

/**
 * @param {SolverState} state
 * @returns {SolverState}
 */
export function cancelDraft(state) {
  return { ...withLearning(state, { draft: null }), moves: state.learning?.draft?.moves ?? null };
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
export function dropTry(state, derived, index) {
  const own = settled(state, derived);
  return withLearning(own, { tries: own.learning?.tries.toSpliced(index, 1) });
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
  const names = derived.puzzle?.lights.map(({ name }) => name) ?? [];
  const own = withLearning(underWay(state, derived), { draft: null });
  return setAllLights(own, names, lightsNow(state, derived));
}
