// The solver page. One state (state.js) holds what the user chose and what they brought. The app
// derives the board from it, and after every change each part of the page is redrawn from those.

import { call, Refusal } from "../api.js";
import { showGoal } from "../board.js";
import { byId, element, find, onClick, set } from "../dom.js";
import { address, go, onFragmentChange, replaceFragment } from "../router.js";
import { share } from "../share.js";
import { Answer } from "./answer.js";
import { Intake } from "./intake.js";
import { PackSheet } from "./pack-sheet.js";
import { RulesPanel } from "./rules-panel.js";
import { Search } from "./search.js";
import { Source } from "./source.js";
import { bring, forget, openLink } from "./state.js";
import { Store } from "./store.js";
import { Workbench } from "./workbench.js";

/** Where solver.css puts the rules beside the board, so that they can stay open. */
const SIDE_BY_SIDE = "(min-width: 56.01rem)";

/** @param {AbortSignal} signal */
export async function mount(signal) {
  await new SolverPage(signal).start();
}

class SolverPage {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    const store = new Store(() => this.#onState(), signal);
    this.store = store;
    this.search = new Search(() => this.#showAnswer(), signal);
    this.rules = new RulesPanel(store, {
      onPictureGoal: () => this.workbench.choose("goal"),
      offerToPicture: (change) => this.workbench.picture.offer(change),
    });
    this.source = new Source(store);
    this.pack = new PackSheet(store, signal);
    this.workbench = new Workbench(store, this.search, signal);
    this.answer = new Answer(store, this.search, this.workbench.picture);
    this.intake = new Intake(
      {
        onText: (source, gesture) => store.edit(bring(store.state, store.derived, source), gesture),
        onPicture: (file) => this.workbench.picture.open(file),
        onEmptied: () => store.edit(forget(store.state), "typing"),
      },
      signal,
    );
    onClick("play", () => this.#play());
    onClick("share", () => share(address("solver", this.#code), find("#share", HTMLButtonElement)));
    onClick("save", () => this.#save());
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    onFragmentChange(() => this.#openAddress(), signal);
  }

  async start() {
    for (const panel of byId("solver").querySelectorAll(":scope > details")) {
      set(panel, { open: matchMedia(SIDE_BY_SIDE).matches });
    }
    const saved = Store.saved();
    await Promise.all([
      saved ? this.store.replace(saved) : this.#openAddress(),
      this.rules.load(this.signal),
    ]);
  }

  /** The code of the board on screen, once the app has given it. */
  get #code() {
    return this.search.found?.code ?? "";
  }

  async #openAddress() {
    const { store } = this;
    const code = location.hash.slice(1);
    if (!code) return store.replace(store.state);
    try {
      const layout = await call("solver/open", { code }, this.signal);
      this.workbench.choose("lights");
      await store.edit(openLink(store.state, code, layout));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Brought as text, a damaged link is refused in the board's place, and can be mended.
      await store.edit(bring(store.state, store.derived, { text: code }));
    }
  }

  #onState() {
    const { state, layout, isDeriving } = this.store;
    this.search.track(isDeriving ? null : layout, state);
    this.intake.show(state.brought);
    this.workbench.picture.show();
    this.rules.show();
    this.source.show(this.rules.form.fault);
    byId("problem-card").hidden = this.workbench.picture.awaitsGrid;
    this.pack.show();
    if (layout) showGoal(byId("goal"), layout.puzzle);
    else byId("goal").hidden = true;
    if (!layout && !isDeriving) replaceFragment("");
    this.#showAnswer();
    this.store.save();
  }

  #showAnswer() {
    const code = this.#code;
    const { found, left } = this.search;
    const isSolvable = Boolean(left && !found?.wrong);
    const isAtGoal = !left?.length && !this.store.state.moves?.length;
    this.workbench.show();
    this.answer.show();
    set(byId("share"), { disabled: !code });
    set(byId("save"), { disabled: !code });
    set(byId("play"), { disabled: !isSolvable || isAtGoal });
    if (code && location.hash !== `#${code}`) {
      replaceFragment(code);
      this.store.save();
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

  async #save() {
    const { name, text } = await call("solver/file", { code: this.#code }, this.signal);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
}
