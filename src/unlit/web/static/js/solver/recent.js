// The puzzles that were worked on before, and the rules of the last one.

import { button, byId, element, onClick, set, typeset } from "../dom.js";
import { views } from "../picture/views.js";
import { forThisCopy, forThisTab } from "../storage.js";
import { thumbnail, thumbnailOf } from "../thumbnail.js";
import { hasLights, newPuzzle, rulesOf, takeRules } from "./state.js";

const PREFIX = "solver-puzzle-1 ";
const MOST = 12;
/** The records share the browser's quota, so a longer puzzle is kept only while its tab lives. */
const MOST_CHARACTERS = 60_000;
const AREAS = [forThisCopy, forThisTab];

/**
 * @typedef {object} RecentPuzzle
 * @property {SolverState} state
 * @property {number} time
 * @property {string} name
 * @property {Thumbnail | null} picture
 * @property {Rulebook | null} rules
 */

export class Recent {
  /** All but the one on screen, from the latest. @type {RecentPuzzle[]} */
  #others = [];
  #shownId = "";
  /** @type {unknown[]} */ #kept = [];

  /**
   * @param {import("./store.js").Store} store
   * @param {(rules: Rulebook) => void} onRules the puzzle has taken these
   */
  constructor(store, onRules) {
    this.store = store;
    onClick("same-rules", () => {
      const rules = this.#lastRules;
      if (!rules) return;
      store.edit(takeRules(store.state, rules));
      onRules(rules);
    });
    onClick("clear-recent", () => {
      for (const { state } of this.#others) erase(state.id);
      this.#list();
      this.show();
    });
  }

  /** @param {unknown} id */
  static find(id) {
    return everyKept().find(({ state }) => state.id === id)?.state;
  }

  show() {
    const { state, derived, isDeriving } = this.store;
    this.#keep();
    if (state.id !== this.#shownId) this.#list();
    this.#shownId = state.id;

    const rules = this.#lastRules;
    if (isDeriving && derived.puzzle) return;
    const isInForce = rules?.code === derived.puzzle?.code && !rules?.chosen.learning;
    const hasOwn = derived.hasOwnRules || state.tookRules || state.learning;
    byId("same-rules").hidden = !rules || isInForce || Boolean(hasOwn) || isDeriving;
    byId("rules-before").textContent = typeset(rules?.title ?? "");
  }

  /** Another tab's puzzle may be later than the one that this tab has just left. */
  get #lastRules() {
    const ruled = this.#others.filter(({ rules }) => rules);
    return (ruled.find(({ state }) => state.id === this.store.state.follows) ?? ruled[0])?.rules;
  }

  /** The puzzle on screen is kept all along, so that closing its tab does not lose it. */
  #keep() {
    const { state, derived, layout } = this.store;
    if (this.#kept[0] === state && this.#kept[1] === derived) return;
    this.#kept = [state, derived];
    if (!hasLights(state)) return erase(state.id);
    /** @type {RecentPuzzle} */
    const puzzle = {
      state,
      time: Date.now(),
      name: nameOf(state, derived),
      picture:
        layout && layout.lights.length <= 400 ? thumbnailOf(layout.puzzle, layout.lights) : null,
      rules: rulesOf(state, derived),
    };
    erase(state.id);
    const area = JSON.stringify(puzzle).length > MOST_CHARACTERS ? forThisTab : forThisCopy;
    area.write(PREFIX + state.id, puzzle);
  }

  #list() {
    /** @type {Map<string, RecentPuzzle>} */ const distinct = new Map();
    for (const puzzle of everyKept()) {
      const { id, follows: _, ...content } = puzzle.state;
      if (id === this.store.state.id) continue;
      const written = JSON.stringify(content);
      if (distinct.size < MOST && !distinct.has(written)) distinct.set(written, puzzle);
      else erase(id);
    }
    this.#others = [...distinct.values()];
    const listed = this.#others.filter(({ state }) => !isLostPicture(state));
    byId("recent").hidden = !listed.length;
    byId("recent-tiles").replaceChildren(
      ...listed.map((puzzle) => element("li", {}, this.#tile(puzzle))),
    );
  }

  /** @param {RecentPuzzle} puzzle */
  #tile({ state, name, picture }) {
    const parts = [
      picture
        ? thumbnail(picture)
        : element("span", { class: "thumbnail", "aria-hidden": "true" }, "?"),
      element("span", { class: "title" }, name),
    ];
    const node = button(parts, () => {
      // Another tab may have gone on with it, and may still. So it goes on here under a new id.
      const latest = Recent.find(state.id) ?? state;
      const { id, follows } = newPuzzle(this.store.state);
      erase(state.id);
      this.store.edit({ ...latest, id, follows });
      scrollTo(0, 0);
    });
    return set(node, { class: "tile" });
  }
}

/** @returns {RecentPuzzle[]} */
function everyKept() {
  return AREAS.flatMap((area) => area.readAll(PREFIX)).sort((one, other) => other.time - one.time);
}

/**
 * A picture that had not been read, and is no longer at hand, leaves only its rules.
 * @param {SolverState} state
 */
function isLostPicture({ brought }) {
  return Boolean(brought?.picture && !brought.text && !views.has(brought.picture.view));
}

/** @param {string} id */
function erase(id) {
  for (const area of AREAS) area.erase(PREFIX + id);
}

/**
 * @param {SolverState} state
 * @param {Derived} derived
 */
function nameOf({ brought }, { title, puzzle, isPack, learnt }) {
  if (isPack) return brought?.fileName ?? "A pack";
  if (learnt?.unknown || learnt?.conflict) return "Wiring not known";
  const unread = brought?.picture ? "A picture, not yet read" : "A text";
  return title ?? brought?.fileName ?? (puzzle ? typeset(puzzle.title) : unread);
}
