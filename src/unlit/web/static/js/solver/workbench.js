// The board, and the tools that edit it and follow its answer.

import { Board } from "../board.js";
import { byId, onClick, set } from "../dom.js";
import { buttonOf, pressed, pressesOf } from "../presses.js";
import { isWalk } from "../rules/form.js";
import { changeDraft, draftOf, paintDraft } from "./learning.js";
import { PictureSlot } from "./picture-slot.js";
import { isWired, setLights } from "./state.js";
import { stepsOf } from "./steps.js";

/** @typedef {"lights" | "goal" | "lock" | "holes" | "at" | "exit" | "plain"} Tool */

export class Workbench {
  /** @type {Tool} */ #tool = "lights";
  #toolButtons = [...byId("tools").querySelectorAll("button")];
  /** Which puzzle this is. Another is shown with its lights, whatever the tool was. */
  #subject = "";
  /** Counts strokes, so that each undoes as one. */
  #stroke = 0;
  /** Whether this stroke marks cells or clears them, as its first cell decided. */
  #isMarking = true;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./search.js").Search} search
   * @param {import("./tries-card.js").TriesCard} tries
   * @param {AbortSignal} signal
   */
  constructor(store, search, tries, signal) {
    this.tries = tries;
    this.store = store;
    this.search = search;
    this.board = new Board(byId("board"), (cell, use) => this.#use(cell.spot.name, use));
    this.board.showNames(true);
    this.picture = new PictureSlot(store, (name, use) => this.#use(name, use), signal);
    for (const node of this.#toolButtons) {
      node.addEventListener("click", () => this.choose(/** @type {Tool} */ (node.dataset.tool)));
    }
    onClick("edit", () => store.leaveFollow());
    onClick("follow", () => store.follow(store.state.moves ?? []));
    onClick("undo", () => store.undo());
    onClick("clear", () => this.#fill(0));
    onClick("fill", () => this.#fill((store.layout?.puzzle.states ?? 2) - 1));
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.#tool = tool;
    this.show();
  }

  show() {
    const { layout, state, canUndo } = this.store;
    const { isAsking } = this.tries;
    const { text, index } = state.brought ?? {};
    const subject = [state.id, text, index, isWired(state.kind), isAsking].join();
    if (subject !== this.#subject || !this.#offers(this.#tool)) this.#tool = "lights";
    this.#subject = subject;
    const canFollow = this.search.isRunning && !isAsking;
    set(byId("edit"), { "aria-pressed": String(!state.moves) });
    set(byId("follow"), { "aria-pressed": String(Boolean(state.moves)), disabled: !canFollow });
    set(byId("undo"), { "aria-disabled": !canUndo });
    byId("editing").hidden = Boolean(state.moves) || isAsking || !layout;
    for (const node of this.#toolButtons) {
      const tool = /** @type {Tool} */ (node.dataset.tool);
      set(node, { "aria-pressed": String(tool === this.#tool), hidden: !this.#offers(tool) });
    }
    byId("tool-advice").textContent =
      byId("tools").querySelector("[aria-pressed=true]")?.getAttribute("title") ?? "";
    const { isShown, panel } = this.picture;
    // Only the board draws a walker and a path, so in a walk it stands beside the picture.
    const isWalking = Boolean(layout?.puzzle.walk);
    const showsPicture = isShown && !(isWalking && state.moves);
    const showsBoard = !isShown || isWalking;
    byId("picture").hidden = !showsPicture;
    byId("board-tray").hidden = !showsBoard || !layout;
    if (!layout) return;
    const scene = this.#scene(layout);
    if (showsPicture) panel.show(layout.puzzle, scene);
    if (showsBoard) this.board.show(layout.puzzle, scene);
  }

  /**
   * @param {Layout} layout
   * @returns {Scene}
   */
  #scene({ puzzle, lights, turn }) {
    const { state, derived } = this.store;
    const { moves } = state;
    const draft = this.tries.isAsking && draftOf(state, derived);
    if (draft) {
      const way = draft.isBackward ? -1 : 1;
      const hint = puzzle.buttons.map(({ name }) => (name === draft.press ? way : 0));
      return { lights: draft.after, hint, mode: "paint" };
    }
    const { found } = this.search;
    const left = this.search.left ?? [];
    const proof = found?.proof ?? undefined;
    const wrong =
      found?.wrong && lights.map((state, light) => (found.wrong?.includes(light) ? [state] : []));
    if (moves) {
      // Where order matters, only the next run is marked, so that there is one thing to do.
      const next = found?.moves ? left.slice(0, stepsOf(puzzle, moves, left)[0]?.times) : left;
      const ticked = new Set(found?.moves ? [] : moves.map(buttonOf));
      const done = puzzle.buttons.map((_, button) => Number(ticked.has(button)));
      const hint = pressesOf(puzzle, next);
      return {
        lights: pressed(puzzle, lights, moves),
        ...(puzzle.walk ? { order: next, way: left } : { hint }),
        done,
        proof,
        slips: wrong,
        made: moves,
        firstTurn: turn,
      };
    }
    if (this.#tool === "goal") {
      return { lights: goalOf(puzzle), mode: "paint", offersAny: true };
    }
    const mode = this.#tool === "lights" ? "paint" : this.#tool === "holes" ? "cut" : "pick";
    const hint = found?.moves ? undefined : pressesOf(puzzle, left);
    return { lights, hint, way: left, proof, slips: wrong ?? found?.slips, mode };
  }

  /**
   * @param {string} name of the cell
   * @param {CellUse} use
   */
  #use(name, use) {
    const { move, state, isDragged } = use;
    const { store } = this;
    const { moves } = store.state;
    const { form, puzzle } = store.derived;
    if (!isDragged) this.#stroke += 1;
    const gesture = `stroke ${this.#stroke}`;
    if (this.tries.isAsking) {
      if (!this.tries.isBusy)
        store.edit(paintDraft(store.state, store.derived, name, state ?? 0), gesture);
    } else if (moves) {
      if (store.isDeriving) return;
      const isUntried = store.derived.learnt?.unknown?.untried.includes(name);
      const draft = { press: name, isBackward: move < 0 };
      if (isUntried) store.edit(changeDraft(store.state, store.derived, draft));
      else store.follow([...moves, move]);
    } else if (this.#tool === "lights") {
      store.edit(setLights(store.state, [[name, state ?? 0]]), gesture);
    } else if (form && puzzle) {
      store.changeRules(this.#drawn(form, puzzle, name, use), gesture);
    }
  }

  /**
   * The change that the tool makes to the rules.
   * @param {Form} form
   * @param {Puzzle} puzzle
   * @param {string} name
   * @param {CellUse} use
   * @returns {Form}
   */
  #drawn(form, puzzle, name, { state, isDragged }) {
    /** @param {string[]} names */
    const toggled = (names = []) => {
      if (!isDragged) this.#isMarking = !names.includes(name);
      const others = names.filter((other) => other !== name);
      return this.#isMarking ? [...others, name] : others;
    };
    if (this.#tool === "holes") return { holes: toggled(form.holes) };
    if (this.#tool === "lock") return { locked: toggled(form.locked) };
    if (this.#tool === "at" || this.#tool === "exit") {
      return { [this.#tool]: form[this.#tool] === name ? null : name };
    }
    if (this.#tool === "plain") {
      // A tile that matters again must end as the others do.
      const picture = pictureOf(form, puzzle);
      const usual = goalOf(puzzle).find((wanted) => wanted !== null) ?? 0;
      return asGoal(picture.set(name, picture.get(name) === null ? usual : null));
    }
    return asGoal(pictureOf(form, puzzle).set(name, state));
  }

  /** @param {number} state */
  #fill(state) {
    const { store } = this;
    /** @type {[string, number][]} */
    const filled = store.layout?.puzzle.lights.map(({ name }) => [name, state]) ?? [];
    if (this.#tool === "goal") {
      store.changeRules(asGoal(new Map(filled)));
    } else {
      this.#tool = "lights";
      store.edit(setLights(store.state, filled));
    }
  }

  /** @param {Tool} tool */
  #offers(tool) {
    const { form } = this.store.derived;
    if (tool === "lights") return true;
    if (!form) return false;
    if (["at", "exit", "plain"].includes(tool) && !isWalk(form)) return false;
    if (tool === "at" || tool === "exit") return true;
    if (tool === "holes") return !form.wiring;
    if (tool === "lock") return !this.store.state.learning?.switches;
    return form.goal !== "same";
  }
}

/** @param {Puzzle} puzzle */
const goalOf = (puzzle) => puzzle.goal ?? puzzle.lights.map(() => 0);

/**
 * Drawing on a goal such as "all on" starts from that goal.
 * @param {Form} form
 * @param {Puzzle} puzzle
 * @returns {Map<string, number | null>}
 */
function pictureOf(form, puzzle) {
  if (form.goal === "picture")
    return new Map(form.picture?.map(({ name, state = null }) => [name, state]));
  const goal = goalOf(puzzle);
  return new Map(puzzle.lights.map(({ name }, light) => [name, goal[light]]));
}

/**
 * @param {Map<string, number | null>} picture
 * @returns {Form}
 */
function asGoal(picture) {
  return { goal: "picture", picture: [...picture].map(([name, state]) => ({ name, state })) };
}
