// Draws a round.

import { isEngineReady } from "../api.js";
import { Board, showGoal } from "../board.js";
import { announce, button, byId, element, set, typeset } from "../dom.js";
import { settle } from "../guard.js";
import { dayName } from "../layout-names.js";
import { showLesson } from "../lesson.js";
import { notice } from "../notices.js";
import { address } from "../router.js";
import { isTyped } from "./shortcuts.js";
import { fitted, narrowScreen } from "./upright.js";
import {
  branchWords,
  finishDetails,
  finishHeadline,
  ONCE_LOADED,
  positionWords,
  statusWords,
  walkWords,
} from "./words.js";

/** @typedef {import("./round.js").Round} Round */
/** @typedef {import("./help.js").Help} Help */

/** Long enough to read the headline, and for fingers that were still tapping to stop. */
const FINISH_SETTLES_MS = 800;
/** A shorter wait feels like none, so a sign of it would only flicker. */
const WAIT_SHOWS_MS = 200;
/** The finish keeps room for these, so that its buttons stay put when the records answer. */
const LINES_ABOVE_BUTTONS = 2;

export class View {
  #board;
  #waitTimer = 0;
  /** @type {Round | null} */ #round = null;
  /** @type {Help | null} */ #help = null;
  /** What the title was last made from, and the offers. */
  #introduced = "";
  #offered = "";
  #onBranch;

  /**
   * @param {(move: number) => void} onMove
   * @param {(branch: Log) => void} onBranch
   * @param {AbortSignal} signal the page's
   */
  constructor(onMove, onBranch, signal) {
    this.#onBranch = onBranch;
    this.#board = new Board(byId("board"), (_, { move }) => onMove(move));
    /** @param {KeyboardEvent} event */
    const steer = (event) => isTyped(event) || this.#board.steer(event);
    addEventListener("keydown", steer, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#waitTimer));
    const redraw = () => this.#round && this.#help && this.show(this.#round, this.#help);
    narrowScreen.addEventListener("change", redraw, { signal });
  }

  /**
   * @param {Round} round
   * @param {Help} help
   */
  show(round, help) {
    const isNewRound = round !== this.#round;
    const finishHadFocus = byId("finish").contains(document.activeElement);
    const { fragment, daily, stop, par, puzzle } = round.opening;
    const introduction = JSON.stringify([fragment, daily, stop, par, fitted(puzzle).width]);
    if (introduction !== this.#introduced) introduce(round.opening);
    this.#introduced = introduction;
    this.#round = round;
    this.#help = help;
    this.#showBoard(round, help);
    showScore(round);
    showControls(round, help);
    this.#showBranches(round);
    notice("problem", round.standing.problem);
    set(byId("game"), { "data-saved": round.isSaved });
    if (isNewRound) {
      const title = byId("title").textContent;
      announce(`${title}. Par ${par ?? "not known yet"}. ${positionWords(round)}`);
    }
    showFinish(round, help, isNewRound);
    if (finishHadFocus && !round.isOver) this.#board.focus();
  }

  /** @param {string | null} work what is being waited for */
  showWait(work) {
    clearTimeout(this.#waitTimer);
    byId("wait").hidden = true;
    if (!work) return;
    this.#waitTimer = setTimeout(() => {
      byId("wait-words").textContent = `${work}…`;
      byId("cancel").hidden = !this.#round;
      byId("wait").hidden = false;
      byId("wait").scrollIntoView({ block: "nearest" });
      announce(`${work}.`);
    }, WAIT_SHOWS_MS);
  }

  /** @param {Round} round */
  #showBranches({ branches, opening }) {
    const offered = JSON.stringify(branches.map(({ round, touched }) => [round, touched]));
    if (offered === this.#offered) return;
    this.#offered = offered;
    const hadFocus = byId("branches").contains(document.activeElement);
    const offers = branches.map((log) =>
      button([branchWords(log, opening)], () => this.#onBranch(log)),
    );
    byId("branches").hidden = !offers.length;
    byId("branch-list").replaceChildren(...offers);
    if (hadFocus) this.#board.focus();
  }

  /**
   * @param {Round} round
   * @param {Help} help
   */
  #showBoard(round, help) {
    const { opening, log, isOver } = round;
    const pairs = new Map(help.wasTutored ? log.finish?.pairs : []);
    this.#board.show(fitted(opening.puzzle), {
      lights: round.lights,
      made: round.moves,
      firstTurn: opening.turn,
      ...(isOver ? {} : help.marks),
      done: opening.puzzle.buttons.map((_, button) => 2 * (pairs.get(button) ?? 0)),
      doneLabel: "presses that cancelled",
      mode: isOver ? "none" : "press",
    });
    this.#board.showNames(help.kind === "tutor" && !isOver);
    byId("tray").classList.toggle("won", isOver);
  }
}

/** What stays the same throughout a round. @param {Opening} opening */
function introduce(opening) {
  const { code, stop, nextLevel, daily } = opening;
  const puzzle = fitted(opening.puzzle);
  byId("title").textContent = titleOf(opening);
  byId("clicks-name").textContent = puzzle.walk ? "Steps" : "Clicks";
  byId("line").textContent = puzzle.line;
  byId("note").textContent = stop?.note ?? "";
  byId("pack").hidden = !stop;
  if (stop) {
    byId("pack").textContent = `${stop.packTitle}, ${stop.number} of ${stop.count}`;
    set(byId("pack"), { href: address("levels", stop.pack) });
  }
  byId("game").style.setProperty("--rows", String(puzzle.height));
  set(byId("game"), { "data-upright": puzzle !== opening.puzzle });
  byId("streak").hidden = !daily;
  byId("share-result").hidden = !daily;
  byId("tutor").hidden = !puzzle.canChase;
  byId("onward").textContent = onwardLabel(Boolean(stop), Boolean(nextLevel));
  set(byId("to-solver"), { href: address("solver", code) });
  showGoal(byId("goal"), puzzle);
  const freeSize = puzzle.canChase && !stop && !daily ? puzzle.form?.size : null;
  for (const size of document.querySelectorAll("[data-size]")) {
    set(size, { "aria-pressed": String(size.getAttribute("data-size") === freeSize) });
  }
}

/** @param {Opening} opening */
function titleOf({ daily, stop, heading }) {
  if (daily) return `Daily, ${dayName(daily)}`;
  if (!stop) return typeset(heading);
  return stop.title ? `Level ${stop.number}: ${stop.title}` : `Level ${stop.number}`;
}

/**
 * @param {boolean} isLevel
 * @param {boolean} hasNext
 */
function onwardLabel(isLevel, hasNext) {
  if (hasNext) return "Next level";
  return isLevel ? "More levels" : "Next board";
}

/** @param {Round} round */
function showScore({ opening, isAssisted, moves }) {
  byId("clicks").textContent = String(moves.length);
  byId("par").textContent = String(opening.par ?? "…");
  byId("kind").textContent = isAssisted ? "assisted" : "clean";
  byId("kind").classList.toggle("assisted", isAssisted);
}

/**
 * @param {Round} round
 * @param {Help} help
 */
function showControls(round, help) {
  set(byId("undo"), { "aria-disabled": !round.moves.length });
  set(byId("restart"), { "aria-disabled": !round.moves.length && !round.log.assisted });
  set(byId("redo"), { "aria-disabled": !round.undone.length });
  for (const kind of ["nudge", "hint", "tutor"]) {
    set(byId(kind), { "aria-pressed": String(help.kind === kind), "aria-disabled": false });
  }
  const isHeldUp = help.isWaiting && !isEngineReady();
  const heldUp = `The ${help.kind} ${ONCE_LOADED} You can play on.`;
  byId("status").textContent = isHeldUp ? heldUp : statusWords(round, help);
  byId("status").classList.toggle("helping", isHeldUp || help.isShown || Boolean(walkWords(round)));
  const lesson = round.isOver ? null : help.lesson;
  byId("lesson").hidden = !lesson;
  if (lesson) showLesson(byId("lesson"), round.opening.puzzle, lesson, help.hasWandered);
}

/**
 * @param {Round} round
 * @param {Help} help
 * @param {boolean} isNewRound
 */
function showFinish(round, help, isNewRound) {
  const card = byId("finish");
  const isNews = card.hidden || isNewRound;
  card.hidden = !round.isOver;
  if (card.hidden) return;
  const headline = finishHeadline(round);
  const details = finishDetails(round, help.wasTutored);
  byId("result").textContent = headline;
  const lines = details.map((line) => element("p", {}, line));
  byId("details").replaceChildren(...lines.slice(0, LINES_ABOVE_BUTTONS));
  byId("review").replaceChildren(...lines.slice(LINES_ABOVE_BUTTONS));
  announce([headline, ...details].join(" "));
  if (!isNews) return;
  settle(card, FINISH_SETTLES_MS);
  byId("onward").focus({ preventScroll: true });
}
