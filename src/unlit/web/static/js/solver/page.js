// The solver page. One state (state.js) holds the puzzle: what the user chose, brought and tried.
// The app derives the board from it, and after every change each part is redrawn from those.

import { call, Latest, Refusal } from "../api.js";
import { showGoal } from "../board.js";
import { byId, find, onClick, set } from "../dom.js";
import { download } from "../download.js";
import { address, go, onFragmentChange, remember, remembered, replaceFragment } from "../router.js";
import { share } from "../share.js";
import { forThisTab } from "../storage.js";
import { Answer } from "./answer.js";
import { Intake } from "./intake.js";
import { lightsNow } from "./learning.js";
import { fragmentOf, textOf } from "./links.js";
import { PackSheet } from "./pack-sheet.js";
import { Recent } from "./recent.js";
import { RulesPanel } from "./rules-panel.js";
import { Search } from "./search.js";
import { Source } from "./source.js";
import { bring, newPuzzle, toReceive, withText } from "./state.js";
import { NO_BOARD, Store } from "./store.js";
import { TriesCard } from "./tries-card.js";
import { Workbench } from "./workbench.js";

const STORAGE_KEY = "solver-1";
/** Each says why something that the user did came to nothing. */
const OBSTACLES = ["bring-obstacle", "wiring-obstacle", "try-obstacle"];

/** Where solver.css puts the rules beside the board, so that they can stay open. */
const SIDE_BY_SIDE = "(min-width: 56.01rem)";

/** @param {AbortSignal} signal */
export async function mount(signal) {
  await new SolverPage(signal).start();
}

class SolverPage {
  /** @type {SolverState | null} */ #shown = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    const latest = new Latest(signal);
    const store = new Store(
      () => this.#onState(),
      (asked) => derive(asked, latest.next()),
    );
    this.store = store;
    this.search = new Search(() => this.#showAnswer(), signal);
    this.rules = new RulesPanel(store, {
      onPictureGoal: () => this.workbench.choose("goal"),
      offerToPicture: (change) => this.workbench.picture.offer(change),
    });
    this.source = new Source(store);
    this.pack = new PackSheet(store, signal);
    this.recent = new Recent(store, ({ chosen }) => {
      const states = (chosen.grid ?? chosen.wiring)?.states ?? 2;
      if (states > 2) this.workbench.picture.offer({ states });
    });
    this.tries = new TriesCard(store, this.search, {
      onRules: (change) => this.rules.change(change),
      onFirstPicture: (file) => this.workbench.picture.open(file, { isForThisPuzzle: true }),
      signal,
    });
    this.workbench = new Workbench(store, this.search, this.tries, signal);
    this.answer = new Answer(store, this.search, this.workbench.picture);
    this.intake = new Intake(
      {
        onText: (source) => store.edit(bring(store.state, source)),
        onTyped: (text, isAnother) => this.#onTyped(text, isAnother),
        onPicture: (file, isPasted) => {
          if (!(isPasted && this.tries.offer(file))) this.workbench.picture.open(file);
        },
      },
      signal,
    );
    onClick("play", () => this.#play());
    onClick("new-puzzle", () => store.edit(newPuzzle(store.state)));
    onClick("share", () => this.#share());
    onClick("save", async () => download(await this.#asFile()));
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    onFragmentChange(() => this.#openAddress(), signal);
  }

  async start() {
    for (const panel of byId("solver").querySelectorAll(":scope > details")) {
      set(panel, { open: matchMedia(SIDE_BY_SIDE).matches });
    }
    const saved = forThisTab.read(STORAGE_KEY);
    // The latest release kept a state with no id.
    if (saved) this.store.state = { ...this.store.state, ...saved.state };
    const isElsewhere = location.hash !== saved?.fragment && remembered() !== this.store.state.id;
    await Promise.all([
      isElsewhere ? this.#openAddress() : this.store.replace(this.store.state),
      this.rules.load(this.signal),
    ]);
  }

  /** The code of the board on screen, once the app has given it. */
  get #code() {
    return this.search.found?.code ?? "";
  }

  /** Back returns to the puzzle that was there, with all that its address does not hold. */
  #openAddress() {
    const { store } = this;
    const earlier = Recent.find(remembered());
    const fragment = location.hash.slice(1);
    if (earlier) return store.edit(earlier);
    if (!fragment) return store.replace(store.state);
    return store.edit(bring(store.state, { text: textOf(fragment), isLink: true }));
  }

  /**
   * @param {string} text
   * @param {boolean} isAnother whether it has taken the place of all that was in the box
   */
  #onTyped(text, isAnother) {
    const { state } = this.store;
    if (!text) this.store.edit(newPuzzle(state));
    else if (isAnother) this.store.edit(withText(toReceive(state), { text }));
    else this.store.edit(withText(state, { text }), "typing");
  }

  #onState() {
    const { state, layout, isDeriving, derived } = this.store;
    if (state !== this.#shown) for (const id of OBSTACLES) byId(id).textContent = "";
    if (state.id !== remembered()) remember(state.id);
    const isAnother = this.#shown && this.#shown.id !== state.id;
    if (isAnother && !state.brought?.isLink) replaceFragment(""); // it names the last one's board
    this.#shown = state;
    const { conflict, unknown, learning } = derived.learnt ?? {};
    const hasAnswer = !isDeriving && !conflict && !(unknown && !learning?.tries.length);
    this.search.track(hasAnswer ? layout : null, state, unknown);
    this.recent.show();
    this.intake.show(state.brought);
    this.workbench.picture.show();
    this.rules.show();
    this.source.show(this.rules.form.fault);
    byId("problem-card").hidden = this.workbench.picture.awaitsGrid;
    this.pack.show();
    if (layout) showGoal(byId("goal"), layout.puzzle);
    else byId("goal").hidden = true;
    this.#showAnswer();
    this.#save();
  }

  /** Keeps the puzzle for this tab, with the address that it belongs to. */
  #save() {
    forThisTab.write(STORAGE_KEY, { state: this.store.state, fragment: location.hash });
  }

  #showAnswer() {
    const code = this.#code;
    const { found, left } = this.search;
    const isSolvable = Boolean(code && left && !found?.wrong);
    const isAtGoal = !left?.length && !this.store.state.moves?.length;
    const { isDeriving, derived } = this.store;
    const canLeave = Boolean(code) || (!isDeriving && Boolean(derived.learnt));
    const focused = document.activeElement;
    this.tries.show();
    this.workbench.show();
    this.answer.show(this.tries.isAsking);
    // A control that has done its work goes away, and the next thing to do is on the board.
    const isGone =
      focused instanceof HTMLElement && (!focused.offsetParent || focused.matches(":disabled"));
    if (isGone && focused.closest("#tries, #unknown, #same-rules, #disagree"))
      this.workbench.board.focus();
    set(byId("share"), { disabled: !canLeave });
    set(byId("save"), { disabled: !canLeave });
    set(byId("play"), { disabled: !isSolvable || isAtGoal });
    byId("to-algebra").hidden = !(code && this.store.layout?.puzzle.canEliminate);
    set(byId("to-algebra"), { href: address("algebra", code) });
    const isSettled = found || !(isDeriving || this.search.isRunning);
    if (isSettled && location.hash.slice(1) !== code) {
      replaceFragment(code);
      this.#save();
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    const hasOwnUndo =
      event.target instanceof Element && event.target.matches("textarea, input:read-write");
    if (!isUndo || hasOwnUndo) return;
    event.preventDefault();
    this.store.undo();
  }

  async #play() {
    const code = this.#code;
    await call("round/start", { code }, this.signal); // it says why, if this board makes no game
    await call("solver/open", { code }, this.signal);
    go(address("play", code));
  }

  /** A code would hide that a wiring was only worked out from tries, so those are shared. */
  async #share() {
    const hasTries = Boolean(this.store.derived.learnt);
    const fragment = hasTries ? fragmentOf((await this.#asFile()).text) : this.#code;
    await share(address("solver", fragment), find("#share", HTMLButtonElement));
  }

  #asFile() {
    const { state, derived } = this.store;
    const { form, learnt } = derived;
    if (!learnt || !form) return call("solver/file", { code: this.#code }, this.signal);
    const lights = lightsNow(state, derived);
    return call(
      "solver/tries-file",
      { rules: form, lights, learning: learnt.learning },
      this.signal,
    );
  }
}

/**
 * @param {Calls["solver/derive"]["request"]} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Derived>}
 */
async function derive(asked, signal) {
  try {
    return await call("solver/derive", asked, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...NO_BOARD, problem: { message: error.message, option: null, choices: [] } };
  }
}
