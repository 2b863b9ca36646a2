// Every change that a user can make, as a function from one state to the next. No DOM here.
//
// A state is one puzzle. Whatever is brought goes through `toReceive`, so nothing of one puzzle
// reaches the next unless the user asks for it, with `takeRules`.

import { withEdits } from "./rewire.js";
import { FLOOR, STARTS, startOf } from "./starts.js";

/** What is drawn on a board, and so belongs to one size. @type {FormKey[]} */
const DRAWINGS = ["holes", "locked", "picture", "at", "exit"];
/** Changes that belong to one board of a pack. Others hold for every board. @type {FormKey[]} */
const OF_ONE_BOARD = ["shape", "size", "holes", "locked", "at", "exit", "wiring"];
/** @type {Form} */
const NO_CELLS_CHOSEN = { holes: [], locked: [], at: null, exit: null };

/** @type {Form} */
const USUAL_RULES = {
  states: 2,
  goal: "off",
  picture: [],
  locked: [],
  symbols: [],
  twoWay: false,
  mode: "free",
  once: false,
};

/** @type {SolverState} */
const BLANK = {
  id: "",
  kind: "grid",
  grid: {
    ...USUAL_RULES,
    shape: "rectangle",
    size: "5x5",
    pattern: "plus",
    wrap: false,
    holes: [],
  },
  wiring: {
    ...USUAL_RULES,
    wiring: {
      lights: ["L1", "L2", "L3", "L4"],
      buttons: ["B1", "B2", "B3", "B4"].map((name) => ({ name, changes: [] })),
    },
  },
  brought: null,
  lights: [],
  moves: null,
};

/** @param {string} kind */
export const isWired = (kind) => kind === "wiring" || STARTS.has(kind);

/** @param {string} kind */
export const isHandheld = (kind) => kind !== "grid" && !isWired(kind);

/**
 * Whether there is anything to lose but the choice of rules.
 * @param {SolverState} state
 */
export function hasLights({ kind, brought, lights, learning }) {
  const rest = STARTS.get(kind)?.goalState ?? 0;
  return Boolean(brought || learning?.isUnderWay) || lights.some(([, state]) => state !== rest);
}

/**
 * @param {SolverState} [last]
 * @returns {SolverState}
 */
export function newPuzzle(last) {
  const follows = last && (hasLights(last) ? last.id : last.follows);
  return { ...BLANK, id: Math.random().toString(36).slice(2), follows };
}

/**
 * The puzzle that is to get some lights: this one if it has none yet, and otherwise a new one.
 * @param {SolverState} state
 */
export const toReceive = (state) => (hasLights(state) ? newPuzzle(state) : state);

/**
 * What the app needs to derive the board.
 * @param {SolverState} state
 * @returns {{ chosen: Form, grid: Form, brought: Brought | null, learning: Learning | null }}
 */
export function request({ kind, code, grid, wiring, brought, learning }) {
  let chosen = isWired(kind) ? wiring : grid;
  if (isHandheld(kind)) chosen = kind === "own" ? { code } : { name: kind };
  return { chosen, grid, brought, learning: learning ? triesAlone(learning) : null };
}

/**
 * @param {LearningState} learning
 * @returns {Learning}
 */
export const triesAlone = ({ switches, lights, tries }) => ({ switches, lights, tries });

/**
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {Layout | null}
 */
export function layoutOf(state, { puzzle, lights, turn = 0 }) {
  if (!puzzle || !lights) return null;
  const byHand = new Map(state.lights);
  const last = puzzle.states - 1;
  for (const [name, state] of enteredStart(puzzle)) byHand.set(name, state);
  return {
    puzzle,
    turn,
    lights: puzzle.lights.map(({ name }, light) =>
      Math.min(byHand.get(name) ?? lights[light], last),
    ),
  };
}

/**
 * With `once` the start counts as entered, so it is shown as already flipped.
 * @param {Puzzle} puzzle
 * @returns {[name: string, state: number][]} nothing if another step can still change it
 */
function enteredStart({ walk, goal, buttons }) {
  const at = walk?.once ? walk.at : null;
  if (at === null || buttons[at].isLocked) return [];
  const changers = buttons.filter(({ changes }) => changes.includes(at));
  const isAlone = changers.length === 1 && changers[0] === buttons[at];
  const wanted = goal?.[at] ?? null;
  return isAlone && wanted !== null ? [[buttons[at].name, wanted]] : [];
}

/**
 * @param {SolverState} state
 * @param {[name: string, state: number][]} lights
 * @returns {SolverState}
 */
export function setLights(state, lights) {
  return { ...state, lights: [...new Map([...state.lights, ...lights])], moves: null };
}

/**
 * @param {SolverState} state
 * @param {string[]} names
 * @param {number[]} states
 */
export function setAllLights(state, names, states) {
  return setLights(
    state,
    names.map((name, light) => [name, states[light]]),
  );
}

/**
 * The lights stay where they can take the new rules. Otherwise this is another puzzle.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {string} kind
 * @returns {SolverState}
 */
export function chooseKind(state, derived, kind) {
  const start = STARTS.get(kind);
  const isOwnGrid = state.kind === "grid" && !derived.hasOwnRules && !state.learning;
  if (isOwnGrid && kind === "grid" && startShown(state, derived)) {
    return changeRules(state, derived, only(BLANK.grid, ["mode", "pattern"]));
  }
  if (start) {
    const { form, lights } = start.make(start.usualCount);
    if (isOwnGrid && !form.wiring) return changeRules(state, derived, form);
    const key = form.wiring ? "wiring" : "grid";
    const rules = { kind: form.wiring ? kind : "grid", [key]: { ...BLANK[key], ...form } };
    return { ...newPuzzle(state), ...rules, lights };
  }
  const isWiredNow = Boolean(derived.form?.wiring);
  let next = state;
  if (isWired(kind) && isWiredNow) next = asOwn(state, derived);
  else if (isWired(kind) || isWiredNow || derived.hasOwnRules) next = toReceive(state);
  const lights = next === state && isWired(kind) !== isWiredNow ? [] : next.lights;
  return { ...next, kind, lights, learning: null, moves: null };
}

/**
 * The ready-made start on screen, if there is one.
 * @param {SolverState} state
 * @param {Derived} derived
 */
export function startShown({ kind }, { form, hasOwnRules }) {
  if (!form?.wiring) return form?.mode === "walk" ? FLOOR : undefined;
  if (hasOwnRules) return startOf(form);
  return STARTS.has(kind) ? kind : undefined;
}

/**
 * A ready-made start with another number of lights. The links and the states that the user gave
 * the remaining lights are kept.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {number} count
 * @returns {SolverState}
 */
export function recount(state, derived, count) {
  const kind = startShown(state, derived) ?? "";
  const start = STARTS.get(kind);
  const own = derived.form?.wiring;
  if (!start || !own || count === own.lights.length) return state;
  const usual = start.make(own.lights.length).form.wiring ?? own;
  const wiring = withEdits(start.make(count).form.wiring ?? own, usual, own);
  const next = asOwn(state, derived);
  const { goalState } = start;
  const added = goalState === undefined ? [] : wiring.lights.slice(own.lights.length);
  const goal = added.map((name) => ({ name, state: goalState }));
  // A text that did not fit lists every light, and what is set by hand would override it.
  /** @type {[string, number][]} */
  const atGoal = next.brought ? [] : added.map((name) => [name, goalState ?? 0]);
  return {
    ...next,
    kind,
    wiring: { ...next.wiring, wiring, picture: [...goal, ...(next.wiring.picture ?? [])] },
    lights: [...new Map([...atGoal, ...next.lights])],
  };
}

/**
 * A change to a rule that came from the text stays with that text. Any other is the user's choice.
 * @param {SolverState} state
 * @param {Derived} derived
 * @param {Form} change
 * @returns {SolverState}
 */
export function changeRules(state, { form, fromText, isPack }, change) {
  // A new shape reads plain rows afresh, so the size that comes with it is no change to theirs.
  const ofLevel = isPack && state.kind === "grid" ? Object.keys(NO_CELLS_CHOSEN) : [];
  const readsAfresh = "shape" in change && !fromText.includes("shape");
  const ofText = readsAfresh ? [] : [...fromText, ...ofLevel];
  const isNewShape = "shape" in change && change.shape !== form?.shape;
  const whole = isNewShape ? { ...change, ...NO_CELLS_CHOSEN } : change;
  const own = without(whole, ofText);

  let { brought } = state;
  if (brought) {
    const kept = isNewShape ? without(brought.changes, OF_ONE_BOARD) : brought.changes;
    brought = { ...brought, changes: { ...kept, ...only(whole, ofText) } };
  }
  // Tries and the moves after them were made in the game, and another goal takes none back.
  const isOnlyGoal = String(Object.keys(change)) === "goal" && change.goal !== "picture";
  const learning = state.learning && { ...state.learning, draft: null };
  const next = { ...state, brought, ...(!(learning && isOnlyGoal) && { learning, moves: null }) };
  if (!Object.keys(own).length) return next;
  if (form?.wiring) return { ...next, wiring: { ...state.wiring, ...own } };

  let grid = isHandheld(state.kind) ? { ...state.grid, ...form } : state.grid;
  const isDrawn = own.goal === "picture" || DRAWINGS.some((key) => key in own);
  if (isDrawn && form?.size) grid = resized(grid, form.size);
  return { ...next, kind: "grid", grid: { ...grid, ...own } };
}

/**
 * The chosen grid at the size of a text, without the holes and locks of another size.
 * @param {Form} grid
 * @param {string} size
 * @returns {Form}
 */
export function resized(grid, size) {
  return size === grid.size ? grid : { ...grid, size, ...NO_CELLS_CHOSEN };
}

/**
 * Gives this puzzle a text, in place of the lights that it has.
 * @param {SolverState} state
 * @param {Omit<Brought, "index" | "changes">} source
 * @returns {SolverState}
 */
export function withText(state, source) {
  const learning = state.learning && { ...state.learning, draft: null };
  return { ...forget(state), learning, brought: { ...source, index: 0, changes: {} } };
}

/**
 * @param {SolverState} state
 * @param {Omit<Brought, "index" | "changes">} source a text, a file or a link
 */
export const bring = (state, source) => withText(toReceive(state), source);

/**
 * Gives this puzzle a reading of its picture.
 * @param {SolverState} state
 * @param {PictureReading | null} reading null while the picture's panel has a question
 * @param {string} view by which that panel knows this reading
 * @param {number[]} [restated] what each state has become, if only the colours' meanings changed
 * @returns {SolverState}
 */
export function withPicture(state, reading, view, restated) {
  const { rows = "", states = 2, doubts = [], template } = reading ?? {};
  const next = withText(state, { text: rows, picture: { states, doubts, view, template } });
  if (!restated || !next.brought) return next;
  const changes = without(state.brought?.changes ?? {}, ["states"]);
  return setLights(
    { ...next, brought: { ...next.brought, changes } },
    state.lights.map(([name, old]) => [name, restated[old]]),
  );
}

/**
 * The same board, with its rules and lights as the user's own, and no text. A pack is not given
 * up for one of its boards, so that becomes a puzzle of its own.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {SolverState}
 */
export function asOwn(state, derived) {
  const layout = layoutOf(state, derived);
  if (!layout || !derived.form) return state;
  const base = derived.isPack ? newPuzzle(state) : forget(state);
  const names = layout.puzzle.lights.map(({ name }) => name);
  return setAllLights({ ...base, ...choosing(derived.form) }, names, layout.lights);
}

/**
 * What was learnt by tries is taken as an ordinary wiring. Until then, the tries themselves are.
 * @param {SolverState} state
 * @param {Derived} derived
 * @returns {Rulebook | null} null where they are only the usual ones, and so no loss
 */
export function rulesOf(state, { form, puzzle, learnt, fromText, hasOwnRules }) {
  const { kind, grid, wiring, learning, brought } = state;
  const isUsual = kind === BLANK.kind && JSON.stringify(grid) === JSON.stringify(BLANK.grid);
  const isChanged = Object.keys(brought?.changes ?? {}).length > 0;
  if (isUsual && !isChanged && !learning && !hasOwnRules) return null;
  if (!puzzle) {
    const chosen = { kind, code: state.code, grid, wiring };
    return { title: "those that you chose", code: "", chosen };
  }
  const { title, code } = puzzle;
  if (form && (learnt?.unknown || learnt?.conflict)) {
    const chosen = { ...choosing(form), learning: learnt.learning };
    return { title: "what its tries showed", code, chosen };
  }
  if (!puzzle.form) return { title, code, chosen: { kind: "own", code } };
  // The holes in a drawing belong to that board, and the next one brings its own.
  const holes = fromText.includes("holes") && !hasOwnRules ? [] : puzzle.form.holes;
  return { title, code, chosen: choosing({ ...puzzle.form, holes }) };
}

/**
 * @param {SolverState} state
 * @param {Rulebook} rules
 * @returns {SolverState}
 */
export function takeRules(state, { chosen }) {
  return { ...state, learning: null, ...chosen, tookRules: true, moves: null };
}

/**
 * @param {Form} form
 * @returns {Partial<SolverState>}
 */
function choosing(form) {
  return form.wiring
    ? { kind: startOf(form) ?? "wiring", wiring: form }
    : { kind: "grid", grid: form };
}

/**
 * @param {SolverState} state
 * @returns {SolverState}
 */
export const forget = (state) => ({ ...state, brought: null, lights: [], moves: null });

/**
 * @param {SolverState} state
 * @param {Partial<Brought>} answer to a question about the text
 * @returns {SolverState}
 */
export function reread(state, answer) {
  const brought = state.brought && { ...state.brought, edits: {}, ...answer };
  return { ...state, brought, lights: [], moves: null };
}

/**
 * Each board of a pack keeps what was done to it.
 * @param {SolverState} state
 * @param {number} index
 * @returns {SolverState}
 */
export function chooseBoard(state, index) {
  const { brought } = state;
  if (!brought) return state;
  const { [index]: own, ...edits } = editsOf(state);
  const changes = { ...without(brought.changes, OF_ONE_BOARD), ...own?.changes };
  const lights = own?.lights ?? [];
  return { ...state, brought: { ...brought, index, changes, edits }, lights, moves: null };
}

/**
 * What the app needs for all the boards of a pack: what they share, and the edits to each.
 * @param {SolverState} state
 * @param {Brought} brought
 */
export function packRequest(state, brought) {
  const { chosen, grid } = request(state);
  const changes = without(brought.changes, OF_ONE_BOARD);
  const edits = Object.entries(editsOf(state)).map(([index, edit]) => ({
    index: Number(index),
    changes: edit.changes,
    lights: edit.lights.map(([name, state]) => ({ name, state })),
  }));
  return { shared: { chosen, grid, brought: { ...brought, index: 0, changes, edits: {} } }, edits };
}

/**
 * @param {SolverState} state
 * @returns {NonNullable<Brought["edits"]>} those to the board that is shown, too
 */
function editsOf({ brought, lights }) {
  const changes = only(brought?.changes ?? {}, OF_ONE_BOARD);
  const isEdited = lights.length > 0 || Object.keys(changes).length > 0;
  return {
    ...brought?.edits,
    ...(brought && isEdited && { [brought.index]: { lights, changes } }),
  };
}

/**
 * @param {Form} form
 * @param {string[]} keys
 * @returns {Form}
 */
function only(form, keys) {
  return Object.fromEntries(Object.entries(form).filter(([key]) => keys.includes(key)));
}

/**
 * @param {Form} form
 * @param {string[]} keys
 * @returns {Form}
 */
function without(form, keys) {
  return Object.fromEntries(Object.entries(form).filter(([key]) => !keys.includes(key)));
}
