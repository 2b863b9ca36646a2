// The answer in words: the verdict, the steps, or the reason that there are none.

import { byId, counted, element, find, onClick, onFirstClick, sentence, set } from "../dom.js";
import { commandLineWords, impossibleWords, rulesWords, wrongWords } from "./reasons.js";
import { stepsOf } from "./steps.js";

/** @typedef {(Node | string)[]} Details */

export class Answer {
  /**
   * @param {import("./store.js").Store} store
   * @param {import("./search.js").Search} search
   * @param {import("./picture-slot.js").PictureSlot} picture
   */
  constructor(store, search, picture) {
    this.store = store;
    this.search = search;
    this.picture = picture;
    onClick("swap", () => picture.swap());
    onClick("closest", () => store.askForClosest());
    onClick("previous", () => search.browse(-1));
    onClick("next", () => search.browse(1));
    onClick("step", () => this.#makeMoves(1));
    onFirstClick("run", () => this.#makeMoves(this.#next?.times ?? 0));
  }

  /** @param {boolean} isAsking whether a question about the wiring stands in its place */
  show(isAsking) {
    const { layout, isDeriving, state, derived } = this.store;
    const { found, isFollowed, isRunning, index } = this.search;
    const isBusy = isDeriving || (isRunning && !found);
    set(byId("answer"), { "aria-busy": String(isBusy), hidden: isAsking || !(found || isBusy) });
    byId("in-force").textContent = isDeriving ? "" : rulesWords(derived);
    byId("answer").classList.toggle("impossible", Boolean(found?.reason && !found.isUndecided));

    const stage = isFollowed ? null : found?.stage;
    byId("stage").hidden = !stage;
    find("#stage span", HTMLElement).textContent = sentence(stage ?? "");

    const count = isFollowed ? 0 : (found?.solutions?.length ?? 0);
    byId("others").hidden = count < 2;
    byId("which").textContent =
      `Solution ${index + 1} of ${count}${found?.isWhole ? "" : " or more"}`;

    byId("swap").hidden = !(found?.isSwapSolvable && this.picture.isShown && !state.moves);
    byId("closest").hidden = !found?.slips?.every((states) => !states.length);

    const next = this.#next;
    const isWalk = Boolean(layout?.puzzle.walk);
    byId("stepping").hidden = !next;
    set(byId("step"), { class: !isWalk && "primary" }).textContent = isWalk
      ? "Did one step"
      : "Did one move";
    set(byId("run"), { class: isWalk && "primary" }).textContent = isWalk
      ? "Did the run"
      : "Did the step";
    const nextWords = next ? `Next: ${next.words}` : "";
    if (byId("next-step").textContent !== nextWords) byId("next-step").textContent = nextWords;

    if (layout && found) say(...this.#words(layout.puzzle, found));
    else say(isBusy ? "Solving…" : "", []);
  }

  /** What to do next in Follow, where order matters. */
  get #next() {
    const { layout, state } = this.store;
    const { found, left } = this.search;
    if (!(layout && state.moves && found?.moves && left)) return undefined;
    return stepsOf(layout.puzzle, state.moves, left)[0];
  }

  /** @param {number} count */
  #makeMoves(count) {
    const { moves } = this.store.state;
    const { left } = this.search;
    if (moves && left) this.store.follow([...moves, ...left.slice(0, count)]);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Found} found
   * @returns {[verdict: string, details: Details]}
   */
  #words(puzzle, found) {
    const { left, isFollowed } = this.search;
    const { state } = this.store;
    const { reason, wrong, verdict = "" } = found;
    const made = state.moves ?? [];
    if (found.isUndecided) return ["Not known", [sentence(reason ?? ""), commandLineWords(found)]];
    if (reason) return ["No solution", impossibleWords(puzzle, found, state)];
    if (!left) return ["Searching…", []];

    /** @type {Details} */ const details = [];
    if (made.length || left.length)
      details.push(stepList(puzzle, made, left, Boolean(found.moves)));
    if (wrong) details.push(wrongWords(puzzle, wrong));
    if (!details.length) {
      if (state.learning?.isUnderWay) return ["Solved!", []];
      if (puzzle.walk) return ["Nowhere to go", ["Light the tiles that must still be flipped."]];
      const advice = "Set the lights as yours are. For another kind of puzzle, see Rules.";
      return ["Nothing to press", [advice]];
    }
    if (!left.length) return [wrong ? verdict : "Solved!", details];
    const toGo = puzzle.walk
      ? counted(left.length, "step")
      : counted(left.length, "press", "presses");
    if (isFollowed) return [`${toGo} to go`, details];
    if (this.store.derived.learnt?.unknown) return [verdict, details];
    if (found.estimate) details.push(found.estimate);
    const isBeyondPage = !found.isProven && (!found.stage || found.isPlainPython);
    return [verdict, isBeyondPage ? [...details, commandLineWords(found)] : details];
  }
}

/**
 * @param {string} verdict
 * @param {Details} details
 */
function say(verdict, details) {
  const nodes = details.map((one) => (typeof one === "string" ? element("p", {}, one) : one));
  // A screen reader reads out every change, and progress comes ten times a second.
  if (byId("verdict").textContent !== verdict) byId("verdict").textContent = verdict;
  const detail = byId("detail");
  const isSame =
    nodes.length === detail.children.length &&
    nodes.every((node, index) => node.isEqualNode(detail.children[index]));
  if (isSame) return;
  detail.replaceChildren(...nodes);
  const next = detail.querySelector(".done + :not(.done)");
  if (next instanceof HTMLElement) next.parentElement?.scrollTo(0, next.offsetTop);
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} made
 * @param {number[]} left
 * @param {boolean} isOrdered
 */
function stepList(puzzle, made, left, isOrdered) {
  const label = isOrdered ? "Moves, in this order" : "Presses, in any order";
  return element(
    isOrdered ? "ol" : "ul",
    { class: "steps", tabindex: 0, "aria-label": label },
    ...stepsOf(puzzle, [], made).map(({ words }) => element("li", { class: "done" }, words)),
    ...stepsOf(puzzle, made, left).map(({ words }) => element("li", {}, words)),
  );
}
