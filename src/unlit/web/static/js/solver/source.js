// Says where the board came from, or why there is none, with buttons that would settle it.

import { button, byId, element, sentence, typeset } from "../dom.js";
import { dropTries } from "./learning.js";
import { changeRules, forget, isWired, reread, resized } from "./state.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {[label: string, next: (state: SolverState) => SolverState]} Remedy */

export class Source {
  #drawn = "";

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @param {string | null} fault with a field of the form, which the form words best */
  show(fault) {
    const { state, derived, isDeriving } = this.store;
    if (isDeriving && derived.form && derived.puzzle) return;
    const { notes } = derived;
    const problem =
      derived.problem && fault ? { message: fault, option: null, choices: [] } : derived.problem;
    const origin = problem || isDeriving ? "" : originWords(state, derived);
    const drawn = JSON.stringify([problem, notes, origin, Boolean(state.brought)]);
    if (drawn === this.#drawn) return; // a screen reader reads out every change
    this.#drawn = drawn;

    byId("problem-card").replaceChildren(...(problem ? this.#remark(problem, true) : []));
    byId("source").replaceChildren(
      ...(origin ? [element("p", {}, origin)] : []),
      ...notes.flatMap((note) => this.#remark(note, false)),
    );
  }

  /**
   * @param {Remark} remark
   * @param {boolean} isProblem
   */
  #remark(remark, isProblem) {
    const { store } = this;
    const remedies = remediesFor(remark, store);
    if (isProblem && store.state.brought) remedies.push(["Put it aside", forget]);
    const buttons = remedies.map(([label, next]) =>
      button([label], () => store.edit(next(store.state))),
    );
    return [
      element("p", {}, sentence(remark.message)),
      ...(buttons.length ? [element("div", { class: "row" }, ...buttons)] : []),
    ];
  }
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 */
function originWords({ brought, lights }, { title, isPack, form, fromText }) {
  if (!brought) return "";
  const name =
    title ??
    (isPack ? `Board ${brought.index + 1}` : brought.fileName) ??
    (brought.picture ? "The picture's board" : "The board");
  const isCut = Boolean(form?.holes?.length) && !fromText.includes("holes");
  const isChanged = isCut || lights.length > 0 || Object.keys(brought.changes).length > 0;
  return `${name} is shown ${isChanged ? "with your changes" : "as it was read"}.`;
}

/**
 * @param {Remark} remark
 * @param {Store} store
 * @returns {Remedy[]}
 */
function remediesFor({ option, choices, mayBeDark }, store) {
  /** @param {Form} change */
  const choose = (change) => (/** @type {SolverState} */ state) =>
    changeRules(state, store.derived, change);
  /** @type {Remedy} */
  const asGrid = ["Read it as a grid", (state) => reread({ ...state, kind: "grid" }, {})];

  if (option === "tries" && !store.derived.hasOwnRules) return [["Drop the tries", dropTries]];
  if (!store.state.brought) return [];
  switch (option) {
    case "lit":
      return litRemedies(choices, mayBeDark);
    case "size":
      if (store.state.kind !== "grid" && !isWired(store.state.kind)) return [asGrid];
      return choices.map(sizeRemedy);
    case "holes":
      return [["Put the cells back", choose({ holes: [] })]];
    case "picture":
      return [["Make the goal all off", choose({ goal: "off" })]];
    case "kind":
      return [asGrid];
    case "listsLights":
      return [["They are its lights", (state) => reread(state, { listsLights: true })], asGrid];
    default:
      return [];
  }
}

/**
 * A board of one symbol may also be all dark, which naming any other as the lit one says.
 * @param {string[]} symbols
 * @param {boolean} [mayBeDark]
 * @returns {Remedy[]}
 */
function litRemedies(symbols, mayBeDark) {
  /** @type {Remedy[]} */
  const remedies = symbols.map((lit) => [`${lit} is lit`, (state) => reread(state, { lit })]);
  if (mayBeDark) {
    remedies.push([`${symbols[0]} is dark`, (state) => reread(state, { lit: "#" })]);
  }
  return remedies;
}

/**
 * @param {string} size
 * @returns {Remedy}
 */
function sizeRemedy(size) {
  return [
    `Read it as ${typeset(size)}`,
    (state) => reread({ ...state, grid: resized(state.grid, size) }, { takesSize: true }),
  ];
}
