// What the pages keep in the browser, as JSON. Where storage is blocked or full, it lasts for the
// visit.

import { address } from "./router.js";

class Kept {
  /** What storage would not take. @type {Map<string, string>} */
  #refused = new Map();

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {() => string} prefix of every key
   */
  constructor(area, prefix = () => "") {
    this.area = area;
    this.prefix = prefix;
  }

  /**
   * @param {string} name
   * @returns {any} null if there is nothing by that name
   */
  read(name) {
    try {
      const text = this.#refused.get(name) ?? window[this.area].getItem(this.prefix() + name);
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  write(name, value) {
    const text = JSON.stringify(value);
    try {
      window[this.area].setItem(this.prefix() + name, text);
      this.#refused.delete(name);
    } catch {
      this.erase(name); // or the next visit would find an older value
      this.#refused.set(name, text);
    }
  }

  /** @param {string} name */
  erase(name) {
    this.#refused.delete(name);
    try {
      window[this.area].removeItem(this.prefix() + name);
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }

  /** @param {string} start of the names */
  readAll(start) {
    const prefix = this.prefix();
    const names = new Set(this.#refused.keys());
    try {
      const keys = Object.keys(window[this.area]).filter((key) => key.startsWith(prefix));
      for (const key of keys) names.add(key.slice(prefix.length));
    } catch {
      // Storage is blocked, so it holds nothing.
    }
    const wanted = [...names].filter((name) => name.startsWith(start));
    return wanted.map((name) => this.read(name)).filter(Boolean);
  }
}

/** Several copies of unlit can share one origin, and so one storage. Each has its own part. */
export const forThisCopy = new Kept("localStorage", () => `${address("play")} `);
export const forEveryCopy = new Kept("localStorage");
export const forThisTab = new Kept("sessionStorage");
