// The play page: joins the game to its controls.

import { callQuietly, Latest, Refusal } from "../api.js";
import { celebrate } from "../celebrate.js";
import { announce, byId, find, onClick, onFirstClick, sentence } from "../dom.js";
import { feedback } from "../feedback.js";
import { unfinishedTile } from "../layout-names.js";
import { notice, placeNotices } from "../notices.js";
import { Picker } from "../picker.js";
import { address, go, onFragmentChange } from "../router.js";
import { copy, share } from "../share.js";
import { Dailies } from "./dailies.js";
import { Game } from "./game.js";
import { delivered } from "./outbox.js";
import { listenForShortcuts } from "./shortcuts.js";
import { View } from "./view.js";
import { dailyResult, markWords, positionWords } from "./words.js";

/** @typedef {import("./round.js").Round} Round */

/** A double tap on one of these would assist the round, and then hide the help. */
const HELP_BUTTONS = ["nudge", "hint", "tutor"];

/** @param {AbortSignal} signal */
export function mount(signal) {
  return new PlayPage(signal).game.followAddress();
}

class PlayPage {
  #view;
  #dailies;
  #lists;
  /** The time of the finish that the streak was last read after. */
  #counted = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const first = JSON.parse(document.getElementById("first-opening")?.textContent ?? "null");
    this.#view = new View(
      (move) => this.#make(move),
      (branch) => this.game.choose(branch),
      signal,
    );
    this.#dailies = new Dailies((day) => this.game.start({ daily: true, day }), signal);
    this.#lists = new Latest(signal);
    this.game = new Game(
      first,
      {
        onRound: (round) => this.#onRound(round),
        onChange: () => this.#onChange(),
        onHelp: () => announce(this.#helpWords()),
        onWait: (work) => this.#view.showWait(work),
      },
      signal,
    );
    placeNotices(find(".dock", HTMLElement), byId("briefing"), signal);
    this.#connectChoices(signal);
    this.#connectControls(signal);
    this.#connectOpening();
    onFragmentChange(() => this.game.followAddress(), signal);
    addEventListener("focus", () => this.game.catchUp(), { signal });
  }

  /** The controls that need no round. @param {AbortSignal} signal */
  #connectChoices(signal) {
    const { game } = this;
    const picker = new Picker((rules) => game.deal(rules), signal);
    onClick("other", () => picker.open(true));
    onClick("more", () => picker.open(false));
    onClick("streak", () => this.#dailies.openCalendar());
    onClick("daily", () =>
      this.#dailies.isDoneToday ? this.#dailies.openCalendar() : game.start({ daily: true }),
    );
    for (const size of document.querySelectorAll("[data-size]")) {
      size.addEventListener("click", () =>
        game.deal({ size: size.getAttribute("data-size") ?? "" }),
      );
    }
    const difficulty = find("#difficulty", HTMLSelectElement);
    difficulty.value = game.difficulty;
    difficulty.addEventListener("change", () => {
      game.difficulty = difficulty.value;
      return game.round && this.#dealAnother(game.round);
    });
  }

  /** @param {AbortSignal} signal */
  #connectControls(signal) {
    const { game } = this;
    /** @type {Record<string, (round: Round) => unknown>} */
    const actions = {
      undo: ({ moves }) => moves.length && this.#make("undo"),
      redo: ({ undone }) => undone.length && this.#make(undone[undone.length - 1]),
      restart: (round) => {
        if (round.isOver) return game.playAgain();
        return (round.moves.length || round.log.assisted) && this.#make("restart");
      },
      nudge: ({ isOver }) => isOver || game.toggleHelp("nudge"),
      hint: ({ isOver }) => isOver || game.toggleHelp("hint"),
      tutor: ({ isOver, opening }) =>
        !isOver && opening.puzzle.canChase && game.toggleHelp("tutor"),
      new: (round) => this.#dealAnother(round),
      again: () => game.playAgain(),
      onward: (round) => this.#goOnward(round),
      cancel: () => game.cancel(),
      share: ({ opening }) => share(address("play", opening.fragment), byId("share")),
      "share-result": (round) => {
        const text = dailyResult(round);
        return share({ text, url: address("play", round.opening.code) }, byId("share-result"));
      },
      copy: ({ opening }) => copy(opening.code, byId("copy")),
    };
    /** @param {string} id */
    const act = (id) => game.round && actions[id](game.round);
    for (const id of Object.keys(actions)) {
      const listen = HELP_BUTTONS.includes(id) ? onFirstClick : onClick;
      listen(id, () => act(id));
    }
    listenForShortcuts(act, signal);
  }

  #connectOpening() {
    const input = find("#code", HTMLInputElement);
    byId("open").addEventListener("submit", async (event) => {
      event.preventDefault();
      byId("code-fault").textContent = "";
      try {
        await this.game.start({ code: input.value });
        input.value = "";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        byId("code-fault").textContent = sentence(error.message);
      }
    });
  }

  /** @param {Action} action */
  #make(action) {
    const { round, help } = this.game;
    if (!round || round.isOver) return;
    this.game.make(action);
    if (round.isOver) {
      feedback("win");
      celebrate(byId("tray"));
      return;
    }
    feedback(typeof action === "number" ? "press" : "undo");
    announce(`${positionWords(round)} ${help?.lesson ? this.#helpWords() : ""}`);
  }

  /** @param {Round} round */
  #dealAnother({ opening }) {
    return this.game.deal({ code: opening.puzzle.code });
  }

  /** @param {Round} round */
  #goOnward(round) {
    const { stop, nextLevel } = round.opening;
    if (!stop) return this.#dealAnother(round);
    if (nextLevel) return this.game.start({ code: nextLevel, pack: stop.pack });
    return go(address("levels", stop.pack));
  }

  #helpWords() {
    const { round, help } = this.game;
    return round && help ? markWords(round, help) : "";
  }

  /** @param {Round} round */
  async #onRound(round) {
    notice("error", null);
    if (byId("title").getBoundingClientRect().top < 0) scrollTo(0, 0);
    this.#dailies.refresh();
    const signal = this.#lists.next();
    await delivered();
    const rounds = await callQuietly("records/unfinished", {}, signal);
    const others = rounds.filter(({ code }) => code !== round.opening.code);
    byId("unfinished").hidden = !others.length;
    byId("unfinished-count").textContent = `Unfinished rounds (${others.length})`;
    byId("unfinished-tiles").replaceChildren(...others.map(unfinishedTile));
  }

  #onChange() {
    const { round, help } = this.game;
    if (!round || !help) return;
    this.#view.show(round, help);
    const { isFinished, touched } = round.log;
    if (!isFinished || touched === this.#counted) return;
    this.#counted = touched;
    this.#dailies.refresh();
  }
}
