// The embed: one pack, played in a frame on somebody's page.

import "../frame.js";
import { Board, showGoal } from "../board.js";
import { celebrate } from "../celebrate.js";
import { announce, byId, counted, element, find, onClick, sentence, set } from "../dom.js";
import { feedback } from "../feedback.js";
import { settle } from "../guard.js";
import { listenForShortcuts } from "../play/shortcuts.js";
import { finishHeadline, markWords, positionWords, statusWords, walkWords } from "../play/words.js";
import { forEveryCopy } from "../storage.js";
import { Run } from "./run.js";

const choices = new URLSearchParams(location.search);
const pack = await unpacked(byId("pack").textContent ?? "");
const store = choices.has("fresh") ? forThisVisit() : forThisEmbed();
const run = new Run(pack, store, tellParent, show);
const board = new Board(byId("board"), (_, { move }) => press(move));
const menu = find("#levels", HTMLSelectElement);

/** @type {Record<string, () => unknown>} */
const WHILE_PLAYING = {
  undo: () => run.round.moves.length && run.make("undo"),
  restart: () => run.round.moves.length && run.make("restart"),
  nudge: () => run.help.toggle("nudge"),
  hint: () => run.help.toggle("hint"),
};

/**
 * @param {string} text gzipped JSON, in base 64
 * @returns {Promise<EmbeddedPack>}
 */
function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function forThisEmbed() {
  const name = `embed ${location.pathname.replace(/\/(index\.html)?$/, "")}`;
  return {
    read: () => forEveryCopy.read(name),
    write: (/** @type {EmbedRecord} */ record) => forEveryCopy.write(name, record),
  };
}

function forThisVisit() {
  /** @type {EmbedRecord | null} */ let kept = null;
  return {
    read: () => kept,
    write: (/** @type {EmbedRecord} */ record) => {
      kept = record;
    },
  };
}

/** The parent may be on any origin, and is told nothing secret. @param {object} message */
function tellParent(message) {
  parent.postMessage({ source: "unlit", pack: pack.title, ...message }, "*");
}

/** @param {number} move */
function press(move) {
  run.make(move);
  show();
  feedback(run.round.isOver ? "win" : "press");
  if (!run.round.isOver) return;
  celebrate(byId("tray"));
  settle(byId("finish"));
  byId(run.onward === null ? "again" : "onward").focus({ preventScroll: true });
}

/** @param {string} id of a control */
function use(id) {
  if (run.round.isOver || !(id in WHILE_PLAYING) || byId(id).hidden) return;
  WHILE_PLAYING[id]();
  show();
}

/** @param {() => void} change to another level, or another try at this one */
function begin(change) {
  const finishHadFocus = byId("finish").contains(document.activeElement);
  change();
  introduce();
  show();
  if (finishHadFocus) board.focus();
}

function introduce() {
  const { puzzle } = run.round.opening;
  const notes = [run.index === 0 && pack.note, run.level.note];
  byId("line").textContent = puzzle.line;
  byId("note").textContent = notes.filter(Boolean).join(" ");
  byId("par").textContent = String(run.level.par);
  showGoal(byId("goal"), puzzle);
}

function show() {
  const { level, round, help } = run;
  const { moves, isOver } = round;
  board.show(round.opening.puzzle, {
    lights: round.lights,
    made: moves,
    firstTurn: level.turn,
    ...(isOver ? {} : help.marks),
    mode: isOver ? "none" : "press",
  });
  byId("tray").classList.toggle("won", isOver);
  byId("clicks-name").textContent = round.opening.puzzle.walk ? "Steps" : "Clicks";
  byId("clicks").textContent = String(moves.length);
  for (const id of ["undo", "restart"]) set(byId(id), { "aria-disabled": !moves.length });
  for (const id of ["nudge", "hint"]) {
    const state = { "aria-pressed": String(help.kind === id), "aria-disabled": false };
    set(byId(id), { ...state, hidden: !level.solution });
  }
  showMenu();
  byId("finish").hidden = !isOver;
  if (isOver) showFinish();
  else showStatus();
}

function showStatus() {
  const { round, help, index } = run;
  // The game says that such a position is lost. Without the engine, that is not known.
  const undos = help.hint?.undos;
  const back = undos && `Undo ${counted(undos, "move")} to rejoin a shortest solution.`;
  const place = `${pack.title}, ${index + 1} of ${pack.levels.length}`;
  byId("status").textContent =
    back || (help.hint ? statusWords(round, help) : walkWords(round) || place);
  byId("status").classList.toggle("helping", help.isShown || Boolean(walkWords(round)));
  announce(back || (help.hint ? markWords(round, help) : positionWords(round)));
}

function showMenu() {
  const { results, isOpen } = run;
  for (const [index, option] of [...menu.options].entries()) {
    const { title } = pack.levels[index];
    const name = title ? `${index + 1}. ${title}` : `Level ${index + 1}`;
    const text = results[index] ? `${name} ✓` : name;
    if (option.textContent !== text) option.textContent = text;
    option.disabled = !isOpen[index];
  }
  menu.selectedIndex = run.index;
}

function showFinish() {
  const isEnd = run.onward === null;
  const headline = finishHeadline(run.round);
  const words = isEnd ? `${sentence(headline)} All done!` : headline;
  byId("result").textContent = words;
  byId("onward").hidden = isEnd;
  byId("reset").hidden = !isEnd || pack.levels.length === 1;
  announce(words);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.dataset.theme = choices.get("theme") ?? (prefersDark ? "dark" : "light");
byId("title").textContent = pack.title;
menu.append(...pack.levels.map(() => element("option")));
menu.addEventListener("change", () => begin(() => run.open(menu.selectedIndex)));
onClick("onward", () => begin(() => run.open(run.onward ?? 0)));
onClick("again", () => begin(() => run.open(run.index)));
onClick("reset", () => begin(() => run.startOver()));
for (const id in WHILE_PLAYING) onClick(id, () => use(id));
addEventListener("keydown", (event) => event.target === menu || board.steer(event));
listenForShortcuts(use, new AbortController().signal);
byId("game").hidden = false;
introduce();
show();
