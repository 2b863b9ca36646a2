// A player's way through an embedded pack, without the DOM. Each level opens the next.

import { Help } from "../play/help.js";
import { Round } from "../play/round.js";
import { sum } from "../presses.js";
import { wayOn } from "./hints.js";

/** As in the game, a level that was hinted stays assisted for a day. */
const ASSISTED_SECONDS = 24 * 60 * 60;

export class Run {
  #store;
  #tell;
  #onHint;

  /**
   * @param {EmbeddedPack} pack
   * @param {{ read: () => EmbedRecord | null, write: (record: EmbedRecord) => void }} store
   * @param {(message: object) => void} tell for the page around the frame
   * @param {() => void} onHint
   */
  constructor(pack, store, tell, onHint) {
    this.pack = pack;
    this.#store = store;
    this.#tell = tell;
    this.#onHint = onHint;
    const kept = store.read()?.round;
    const index = pack.levels.findIndex(({ id }) => id === kept?.level);
    const resumed = this.isOpen[index] ? kept : null;
    this.index = resumed ? index : Math.max(0, this.results.indexOf(null));
    this.round = new Round(this.#opening(), resumed?.log);
    this.help = this.#newHelp();
    tell({ type: "ready", levels: pack.levels.length, finished: this.#finished.length });
  }

  get level() {
    return this.pack.levels[this.index];
  }

  /** For each level. They are read afresh, since another tab may have added one. */
  get results() {
    const kept = this.#store.read()?.results;
    return this.pack.levels.map(({ id }) => kept?.[id] ?? null);
  }

  /** For each level, whether it may be played. */
  get isOpen() {
    return this.results.map((result, index, all) => Boolean(result || !index || all[index - 1]));
  }

  /** The level to go on to, or null once there is none after this and none left unfinished. */
  get onward() {
    if (this.index + 1 < this.pack.levels.length) return this.index + 1;
    const unfinished = this.results.indexOf(null);
    return unfinished < 0 ? null : unfinished;
  }

  get #finished() {
    return this.results.filter((result) => result !== null);
  }

  /** @param {number} index */
  open(index) {
    this.index = index;
    this.round = new Round(this.#opening());
    this.help = this.#newHelp();
    this.#keep();
  }

  startOver() {
    this.#store.write({ results: {}, round: null });
    this.open(0);
  }

  /** @param {Action} action a move must be legal */
  make(action) {
    if (this.round.isOver) return;
    this.round.make(action, this.help.isShown);
    this.help.follow(action);
    if (this.round.isOver) this.#finish();
    else this.#keep();
  }

  /** As much of one as a `Round` reads. */
  #opening() {
    const { id, kind, layout, turn, par } = this.level;
    const assistedUntil = this.#store.read()?.assistedUntil?.[id] ?? null;
    const { puzzle } = this.pack.kinds[kind];
    const standing = /** @type {Standing} */ ({ id: null, assistedUntil });
    /** @type {RoundLog[]} */ const logs = [];
    return /** @type {Opening} */ ({ puzzle, layout, turn, par, standing, logs });
  }

  #newHelp() {
    /** @param {Round} round */
    const helper = async (round) => {
      const { kind, solution } = this.level;
      if (!solution) throw new Error("this embed has no hints");
      round.standing.assistedUntil = Date.now() / 1000 + ASSISTED_SECONDS;
      this.#keep();
      return { hint: wayOn(this.pack.kinds[kind], solution, round.moves) };
    };
    return new Help(this.round, helper, this.#onHint, new AbortController().signal);
  }

  #finish() {
    const { title, par } = this.level;
    const result = { moves: this.round.moves.length, assisted: this.round.isAssisted };
    const before = this.results[this.index];
    this.#keep(before && !isBetter(result, before) ? before : result);
    this.#tell({ type: "level-finished", level: this.index + 1, title, par, ...result });

    const { levels } = this.pack;
    const finished = this.#finished;
    if (finished.length < levels.length || (before && this.onward !== null)) return;
    this.#tell({
      type: "pack-finished",
      levels: levels.length,
      par: sum(levels.map((level) => level.par)),
      moves: sum(finished.map(({ moves }) => moves)),
      assisted: finished.some(({ assisted }) => assisted),
    });
  }

  /** @param {LevelResult} [result] for this level */
  #keep(result) {
    const { id } = this.level;
    const kept = this.#store.read();
    const until = this.round.standing.assistedUntil;
    this.#store.write({
      results: { ...kept?.results, ...(result && { [id]: result }) },
      assistedUntil: { ...kept?.assistedUntil, ...(until && { [id]: until }) },
      round: { level: id, log: this.round.log },
    });
  }
}

/**
 * A finish without help beats any with it.
 * @param {LevelResult} result
 * @param {LevelResult} other
 */
function isBetter(result, other) {
  return result.assisted === other.assisted ? result.moves < other.moves : other.assisted;
}
