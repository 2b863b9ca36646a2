// A copy of Python's memory, taken after the imports, so that a later visit need not repeat them.
//
// The browser takes its own, so there is nothing to download. It is only a short cut: whatever
// goes wrong here, the engine starts in the usual way.

import { result } from "./blocks.js";

/** The memory suits only this release, and the features of this version of the browser. */
const MADE_FOR = `${import.meta.url} ${navigator.userAgent}`;

/** @typedef {{ madeFor: string, checksum: number, memory: ArrayBuffer }} Stored */

export class Snapshot {
  /** @type {ArrayBuffer | null} */
  #unstored = null;

  /** @param {string} storage the name of the site's storage, which holds one snapshot at most */
  constructor(storage) {
    this.name = `unlit snapshot ${storage}`;
  }

  /** The memory, or null if none is stored that can be trusted. */
  async read() {
    try {
      /** @type {Stored | undefined} */
      const stored = await this.#ask("readonly", (store) => store.get("only"));
      if (stored?.madeFor !== MADE_FOR) return null;
      return checksumOf(stored.memory) === stored.checksum ? stored.memory : null;
    } catch {
      return null;
    }
  }

  /** @param {Pyodide} pyodide which has not yet seen any records */
  take(pyodide) {
    try {
      this.#unstored = pyodide.makeMemorySnapshot().buffer;
    } catch (error) {
      console.warn("No snapshot of the engine could be taken.", error);
    }
  }

  /** Stores what has been taken, if anything. That is slow, so it is for an idle moment. */
  store() {
    const memory = this.#unstored;
    if (!memory) return;
    this.#unstored = null;
    /** @type {Stored} */
    const stored = { madeFor: MADE_FOR, checksum: checksumOf(memory), memory };
    this.#ask("readwrite", (store) => store.put(stored, "only")).catch(() => {});
  }

  async discard() {
    this.#unstored = null;
    await this.#ask("readwrite", (store) => store.clear()).catch(() => {});
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} request
   */
  async #ask(mode, request) {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
    const database = await result(opening);
    try {
      return await result(
        request(database.transaction("snapshots", mode).objectStore("snapshots")),
      );
    } finally {
      database.close();
    }
  }
}

/**
 * Damaged memory might run, and spoil the records. SHA-256 would take a tenth of the start's time.
 * @param {ArrayBuffer} memory
 */
function checksumOf(memory) {
  const words = new Int32Array(memory);
  let sum = words.length;
  for (let index = 0; index < words.length; index += 1) sum = ((sum << 5) - sum + words[index]) | 0;
  return sum;
}
