// What `round/start` would tell a newcomer, put together from the files of `app/prepared.py`.

import { isSolved } from "../presses.js";
import { hasRules, lightsIn } from "./codes.js";
import { isoDay } from "./today.js";

/** The days on which a link is known for a daily board, as in `game/dailies.py`. */
const DAYS_BACK = 365;
const DAYS_AHEAD = 1;

export class Openings {
  #index;
  #read;

  /**
   * @param {PreparedIndex} index
   * @param {(file: string) => Promise<any>} read gives null for a file that cannot be had
   */
  constructor(index, read) {
    this.#index = index;
    this.#read = read;
  }

  /**
   * @param {Calls["round/start"]["request"] & { today: string }} request
   * @returns {Promise<Opening | null>} null if only the engine can say
   */
  async find({ code, pack, daily, day, today }) {
    if (daily) return this.#daily(day ?? today);
    if (!code) return null;
    // A pack that is not here may be one that the player has added.
    if (pack) return this.#level(code, pack);
    return (await this.#level(code)) ?? this.#link(code, today);
  }

  /**
   * @param {string} code
   * @param {string} [wanted] a pack; otherwise the first that has the level
   * @returns {Promise<Opening | null>}
   */
  async #level(code, wanted) {
    for (const { pack, tails, file } of this.#index.levels) {
      if ((wanted && pack !== wanted) || !tails.some((tail) => code.endsWith(tail))) continue;
      /** @type {LevelsFile | null} */ const levels = await this.#read(file);
      const found = levels?.openings.find((opening) => opening.code === code);
      if (levels && found) return { ...found, puzzle: levels.puzzles[found.puzzle] };
    }
    return null;
  }

  /** @param {string} day */
  async #daily(day) {
    const found = (await this.#dailiesNear(day))[day];
    const opening = found && (await this.#layout(found.code));
    return opening ? { ...opening, par: found.par, daily: day } : null;
  }

  /**
   * Its par is known only if it is a daily board.
   * @param {string} code
   * @param {string} today
   */
  async #link(code, today) {
    const opening = await this.#layout(code);
    if (opening?.puzzle.name !== "classic") return opening;
    const [first, last] = [daysAfter(today, -DAYS_BACK), daysAfter(today, DAYS_AHEAD)];
    const dailies = Object.entries(await this.#dailiesNear(first, today, last));
    const found = dailies.findLast(
      ([day, one]) => one.code === code && first <= day && day <= last,
    );
    return found ? { ...opening, daily: found[0], par: found[1].par } : opening;
  }

  /**
   * @param {string} code
   * @returns {Promise<Opening | null>}
   */
  async #layout(code) {
    const entry = this.#index.rules.find((rules) => hasRules(code, rules));
    /** @type {CommonRules | undefined} */
    const rules = entry && (await this.#read(entry.file))?.[entry.code];
    const layout = rules && lightsIn(code, rules);
    if (!layout || isSolved(rules.opening.puzzle, layout)) return null;
    return { ...rules.opening, code, fragment: code, layout };
  }

  /**
   * @param {string[]} days
   * @returns {Promise<Record<string, PreparedDaily>>} those of their years, by day
   */
  async #dailiesNear(...days) {
    const files = new Set(days.map((day) => this.#index.dailies[day.slice(0, "2027".length)]));
    const years = await Promise.all([...files].filter(Boolean).map(this.#read));
    return Object.assign({}, ...years);
  }
}

/**
 * @param {string} day
 * @param {number} days
 */
function daysAfter(day, days) {
  const date = new Date(`${day}T12:00`);
  date.setDate(date.getDate() + days);
  return isoDay(date);
}
