// What the pages keep in the browser, as JSON. Where storage is blocked or full, it lasts for the
// visit.

import { root, storageName } from "./hosts/place.js";

class Kept {
  /** What storage would not take. @type {Map<string, string>} */
  #refused = new Map();

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} prefix of every key
   */
  constructor(area, prefix = "") {
    this.area = area;
    this.prefix = prefix;
  }

  /**
   * @param {string} name
   * @returns {any} null if there is nothing by that name
   */
  read(name) {
    try {
      const text = this.#refused.get(name) ?? window[this.area].getItem(this.prefix + name);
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
      window[this.area].setItem(this.prefix + name, text);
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
      window[this.area].removeItem(this.prefix + name);
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }

  /** @param {string} start of the names */
  readAll(start) {
    const wanted = this.#names().filter((name) => name.startsWith(start));
    return wanted.map((name) => this.read(name)).filter(Boolean);
  }

  /**
   * Moves in what another part holds. Where both have a name, the value here stays.
   * @param {Kept} other
   */
  takeFrom(other) {
    for (const name of other.#names()) {
      if (this.read(name) === null) this.write(name, other.read(name));
      if (!this.#refused.has(name)) other.erase(name);
    }
  }

  #names() {
    const { prefix } = this;
    const names = new Set(this.#refused.keys());
    try {
      const keys = Object.keys(window[this.area]).filter((key) => key.startsWith(prefix));
      for (const key of keys) names.add(key.slice(prefix.length));
    } catch {
      // Storage is blocked, so it holds nothing.
    }
    return [...names];
  }
}

/** @param {string} name */
const partCalled = (name) => new Kept("localStorage", `${root.origin}${name} `);

/** Several copies of unlit can share one origin, and so one storage. Each has its own part. */
export const forThisCopy = partCalled(storageName);
// Before its storage had a name, a site kept its things under its path.
if (storageName !== root.pathname) forThisCopy.takeFrom(partCalled(root.pathname));

export const forEveryCopy = new Kept("localStorage");
export const forThisTab = new Kept("sessionStorage");
