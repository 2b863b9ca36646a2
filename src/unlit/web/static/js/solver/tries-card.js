// For a puzzle whose wiring is not known: asks for the next try, and lists those that were made.

import { Refusal } from "../api.js";
import { button, byId, counted, element, find, onClick, sentence, set } from "../dom.js";
import { settle } from "../guard.js";
import { readAgain } from "../picture/again.js";
import { BadPicture } from "../picture/decode.js";
import { hasDirections } from "../rules/form.js";
import { thumbnail, thumbnailOf } from "../thumbnail.js";
import * as learning from "./learning.js";
import { changesIn, conflictWords, questionWords, tryWords } from "./try-words.js";

const MOST_SWITCHES = 26; // a letter each

/** @typedef {(state: SolverState, derived: Derived) => SolverState} Step */

export class TriesCard {
  /** Whether the board shows a try, so that a tap says what it changed. */
  isAsking = false;

  #press = find("#press", HTMLSelectElement);
  #backward = find("#backward", HTMLInputElement);
  #switches = find("#switches", HTMLSelectElement);
  #shot = find("#shot", HTMLInputElement);
  #more = find("#tries-more", HTMLDetailsElement);
  #isReading = false;
  #drawn = { buttons: "", tries: "", hasTries: /** @type {boolean | null} */ (null) };

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./search.js").Search} search
   * @param {object} listeners
   * @param {(change: Form) => void} listeners.onRules
   * @param {(file: Blob) => void} listeners.onFirstPicture
   * @param {AbortSignal} listeners.signal
   */
  constructor(store, search, { onRules, onFirstPicture, signal }) {
    this.store = store;
    this.search = search;
    this.signal = signal;
    /** @param {Partial<Draft>} change */
    const changeDraft = (change) => this.#take((...now) => learning.changeDraft(...now, change));
    onClick("begin-try", () => changeDraft({}));
    onClick("try-another", () => changeDraft({}));
    onClick("try-done", () => this.#take(learning.finishDraft));
    onClick("no-change", () => {
      settle(byId("no-change")); // or a double tap would answer for the next switch too
      this.#take(learning.finishDraft);
    });
    onClick("cancel-try", () => this.#take(learning.cancelDraft));
    onClick("disagree", () => this.#take(learning.disagree));
    onClick("edit-learnt", () => this.#take(learning.asLearnt));
    this.#press.addEventListener("change", () => changeDraft({ press: this.#press.value }));
    this.#backward.addEventListener("change", () =>
      changeDraft({ isBackward: this.#backward.checked }),
    );
    this.#shot.addEventListener("change", () => {
      const [file] = this.#shot.files ?? [];
      this.#shot.value = "";
      if (file && !this.offer(file)) onFirstPicture(file);
    });
    this.#listenToSetup(onRules);
  }

  /**
   * While the page asks for a screenshot, a picture is the answer.
   * @param {Blob} file
   * @returns {boolean} whether it was taken
   */
  offer(file) {
    const template = this.#template;
    const isWanted = !byId("tries").hidden && !byId("shot-label").hidden;
    if (template && isWanted) this.#read(file, template);
    return Boolean(template && isWanted);
  }

  /** Whether the answer to the last change is still to come, so that no question stands. */
  get isBusy() {
    const { state, isDeriving } = this.store;
    const awaitsSearch = this.search.isRunning && !this.search.found && !state.learning?.draft;
    return isDeriving || awaitsSearch || this.#isReading;
  }

  show() {
    const { state, derived } = this.store;
    const { puzzle, learnt } = derived;
    const own = learning.learningOf(state, derived);
    const isBegun = Boolean(state.learning?.draft);
    const hasTries = Boolean(own?.tries.length);
    const awaitsPicture = Boolean(state.brought && !puzzle);
    byId("tries").hidden = !own || awaitsPicture;
    byId("unknown").hidden = Boolean(own);
    byId("disagree").hidden = !(state.moves && derived.canTry && (own || !puzzle?.ownLight.length));
    set(byId("solver"), { "data-learning": Boolean(own) });
    set(byId("tries"), { "aria-busy": String(this.isBusy) });
    if (!this.isBusy || !own || !puzzle) {
      const needsTry = hasTries && Boolean(learnt?.unknown && this.search.found?.isUndecided);
      this.isAsking = Boolean(own && puzzle) && (isBegun || needsTry);
    }
    const isCopying = Boolean(own && learnt?.unknown) && !hasTries && !this.isAsking;
    set(byId("solver"), { "data-crowded": isCopying || Boolean(learnt?.conflict && !isBegun) });
    if (!own || this.isBusy) return;

    const draft = this.isAsking || isCopying ? learning.draftOf(state, derived) : null;
    const conflict = isBegun ? null : learnt?.conflict;
    let question = "";
    if (conflict) question = conflictWords(own.tries, conflict);
    else if (draft) question = questionWords(draft, learnt, isCopying, Boolean(this.#template));
    if (byId("question").textContent !== question) byId("question").textContent = question;
    this.#showActions(draft, isCopying);
    this.#showSetup(own);
    this.#showTries(own, conflict?.tries ?? []);
  }

  get #template() {
    const { brought, learning: own } = this.store.state;
    return brought?.picture?.template ?? own?.template;
  }

  /** @param {Step} step */
  #take(step) {
    if (!this.isBusy) this.store.edit(step(this.store.state, this.store.derived));
  }

  /**
   * @param {Draft | null} draft
   * @param {boolean} isCopying
   */
  #showActions(draft, isCopying) {
    const { state, derived } = this.store;
    const { puzzle, learnt } = derived;
    const changes = draft && puzzle ? changesIn(draft, puzzle) : [];
    const isSeen = !changes.length && Boolean(draft?.press);
    const takesPicture = Boolean(this.#template) || (isCopying && !state.brought);
    byId("shot-label").hidden = !draft || !takesPicture || draft.corrects !== undefined;
    byId("begin-try").hidden = !isCopying;
    byId("begin-try").textContent = `I pressed ${draft?.press}`;
    set(byId("try-done"), { hidden: !this.isAsking, disabled: isSeen });
    set(byId("no-change"), { hidden: !this.isAsking, disabled: !isSeen });
    byId("cancel-try").hidden = !state.learning?.draft;
    byId("try-press").hidden = !this.isAsking;
    byId("try-another").hidden = Boolean(draft || !learnt || learnt.conflict);
    byId("edit-learnt").hidden =
      Boolean(draft) || !learnt?.basis || Boolean(learnt.unknown) || !puzzle?.form;
    if (!draft || !puzzle) return;

    const names = puzzle.buttons.filter(({ isLocked }) => !isLocked).map(({ name }) => name);
    if (JSON.stringify(names) !== this.#drawn.buttons) {
      this.#drawn.buttons = JSON.stringify(names);
      this.#press.replaceChildren(
        ...names.map((value) => element("option", { value }, value)),
        element("option", { value: "" }, "nothing"),
      );
    }
    this.#press.value = draft.press;
    this.#backward.checked = Boolean(draft.isBackward);
    byId("backward-label").hidden = !puzzle.twoWay || !draft.press;
    byId("changed").textContent = `${changes.length} changed`;
  }

  /** @param {(change: Form) => void} onRules */
  #listenToSetup(onRules) {
    const counts = Array.from({ length: MOST_SWITCHES }, (_, index) => index + 1);
    this.#switches.append(...counts.map((value) => element("option", { value }, `${value} apart`)));
    this.#switches.addEventListener("change", () => {
      const { state, derived } = this.store;
      this.store.edit(learning.setSwitches(state, derived, Number(this.#switches.value)));
    });
    const [rows, columns, states] = numberBoxes();
    for (const box of [rows, columns]) {
      box.addEventListener("input", () => {
        const isValid = rows.validity.valid && columns.validity.valid;
        if (isValid) onRules({ size: `${rows.value}x${columns.value}` });
      });
    }
    states.addEventListener("input", () => {
      if (states.validity.valid) onRules({ states: states.valueAsNumber, symbols: [] });
    });
    const twoWay = find("#tries-two-way", HTMLInputElement);
    twoWay.addEventListener("change", () => onRules({ twoWay: twoWay.checked }));
    for (const node of byId("tries-goal").querySelectorAll("button")) {
      node.addEventListener("click", () => onRules({ goal: node.value }));
    }
  }

  /** @param {LearningState} own */
  #showSetup(own) {
    const { state, derived } = this.store;
    const form = derived.form ?? {};
    const sides = form.wiring ? [] : (form.size?.split("x") ?? []);
    const values = [...(sides.length === 2 ? sides : [null, null]), String(form.states)];
    for (const [index, box] of numberBoxes().entries()) {
      const value = values[index];
      set(box.parentElement ?? box, { hidden: value === null || Boolean(state.brought) });
      if (box !== document.activeElement) box.value = value ?? "";
    }
    byId("switches-label").hidden = Boolean(form.wiring);
    this.#switches.value = String(own.switches?.length ?? 0);
    byId("tries-two-way-label").hidden = !hasDirections(form);
    find("#tries-two-way", HTMLInputElement).checked = Boolean(form.twoWay);
    for (const node of byId("tries-goal").querySelectorAll("button")) {
      set(node, { "aria-pressed": String(node.value === form.goal) });
    }
  }

  /**
   * Before the first try the puzzle is described here. After it, that is folded away.
   * @param {LearningState} own
   * @param {number[]} disagreeing
   */
  #showTries({ tries }, disagreeing) {
    const { puzzle } = this.store.derived;
    const isFolded = tries.length > 0 || this.isAsking;
    if (isFolded !== this.#drawn.hasTries) this.#more.open = !isFolded;
    this.#drawn.hasTries = isFolded;
    set(this.#more, { "data-folds": isFolded });
    byId("tries-count").textContent = `${counted(tries.length, "try", "tries")}, and the set-up`;

    const drawn = JSON.stringify([tries, disagreeing, puzzle?.code]);
    if (drawn === this.#drawn.tries) return;
    this.#drawn.tries = drawn;
    /** @param {number[]} indices */
    const tiles = (indices) =>
      puzzle ? indices.map((index) => this.#tile(puzzle, tries[index], index)) : [];
    byId("conflict").replaceChildren(...tiles(disagreeing));
    byId("tries-made").replaceChildren(...tiles([...tries.keys()]));
  }

  /**
   * Its picture is of what the press added, and not of the lights.
   * @param {Puzzle} puzzle
   * @param {PageTry} made
   * @param {number} index
   */
  #tile(puzzle, made, index) {
    const added = puzzle.lights.map(() => 0);
    for (const { light, amount } of changesIn(made, puzzle)) added[light] = amount;
    /**
     * @param {string} verb
     * @param {typeof learning.dropTry} step
     */
    const action = (verb, step) =>
      set(
        button([verb], () => this.#take((...now) => step(...now, index))),
        { "aria-label": `${verb} try ${index + 1}` },
      );
    return element(
      "li",
      { class: "try" },
      thumbnail(thumbnailOf(puzzle, added)),
      element("p", {}, tryWords(made, index, puzzle)),
      element(
        "div",
        { class: "row" },
        action("Correct", learning.correctTry),
        action("Drop", learning.dropTry),
      ),
    );
  }

  /**
   * A picture that is clear, and shows a change, is taken with no further tap.
   * @param {Blob} file
   * @param {PictureTemplate} first
   */
  async #read(file, first) {
    if (this.isBusy) return complain("The last try is still being read. Give this one again.");
    const { store } = this;
    const asked = store.state;
    const holes = [...new Set([...first.holes, ...(store.derived.form?.holes ?? [])])];
    this.#isReading = true;
    byId("question").textContent = "Reading the screenshot…";
    this.show();
    try {
      const { rows, doubts, template } = await readAgain(file, { ...first, holes }, this.signal);
      const { state, derived } = store;
      if (state !== asked) return;
      const after = [...rows.replace(/\D/g, "")].map(Number);
      const before = learning.draftOf(state, derived)?.before ?? [];
      const fits =
        after.length === before.length && Math.max(...after) < (derived.form?.states ?? 2);
      if (!fits) return complain("This picture does not fit the board. Tap the lights instead.");
      const seen = learning.withLearning(
        learning.changeDraft(state, derived, { after, isTapped: false }),
        {
          template,
        },
      );
      const isSame = String(after) === String(before);
      store.edit(doubts.length || isSame ? seen : learning.finishDraft(seen, derived));
      if (doubts.length)
        complain(`Check ${doubts.join(", ")}, which the picture does not show well.`);
      else if (isSame) complain("This picture shows the same lights as the last one.");
    } catch (error) {
      if (!(error instanceof BadPicture || error instanceof Refusal)) throw error;
      complain(sentence(error.message));
    } finally {
      this.#isReading = false;
      if (!this.signal.aborted) store.onChange();
    }
  }
}

const numberBoxes = () =>
  ["rows", "columns", "states"].map((name) => find(`#tries-${name}`, HTMLInputElement));

/** @param {string} words */
function complain(words) {
  byId("try-obstacle").textContent = words;
}
