// One file, kept in IndexedDB as numbered blocks, so that a small change is a small write.
//
// Each write gives the file a new random revision, and succeeds only if the revision that it
// started from is still the stored one. So tabs need no lock, and a frozen tab holds up no other.
// This layout is on users' devices: a change to it needs a migration.

/** SQLite's page size. */
export const BLOCK_BYTES = 4096;

/** @typedef {{ revision: string, size: number }} Head */

/** @type {Head} */
export const NO_FILE = { revision: "", size: 0 };

export class BlockStore {
  /** @type {IDBDatabase | null} */
  #database = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * The stored file, or null if it is still at this revision.
   * @param {string} known
   */
  readIfChanged(known) {
    return this.#transaction("readonly", async (heads, blocks) => {
      const { revision, size } = await headOf(heads);
      if (revision === known) return null;
      /** @type {Uint8Array[]} */
      const parts = await result(blocks.getAll());
      const contents = new Uint8Array(size);
      for (const [number, part] of parts.entries()) contents.set(part, number * BLOCK_BYTES);
      return { revision, contents };
    });
  }

  /**
   * Resolves once the blocks are on the disk, to the new revision; or to null, having written
   * nothing, if another tab has written since `base`.
   * @param {string} base
   * @param {Uint8Array} contents the whole file
   * @param {Iterable<number>} changed
   */
  write(base, contents, changed) {
    return this.#transaction("readwrite", async (heads, blocks) => {
      if ((await headOf(heads)).revision !== base) return null;
      for (const number of changed) {
        blocks.put(contents.slice(number * BLOCK_BYTES, (number + 1) * BLOCK_BYTES), number);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(contents.length / BLOCK_BYTES)));
      const revision = crypto.getRandomValues(new Uint32Array(3)).join("-");
      heads.put({ revision, size: contents.length }, "head");
      return revision;
    });
  }

  async erase() {
    this.#close();
    await result(indexedDB.deleteDatabase(this.name));
  }

  /**
   * All of `work` or none of it.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(heads: IDBObjectStore, blocks: IDBObjectStore) => Promise<T>} work
   */
  async #transaction(mode, work) {
    try {
      this.#database ??= await this.#open();
      const options = /** @type {const} */ ({ durability: "strict" });
      const transaction = this.#database.transaction(["head", "blocks"], mode, options);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const working = work(transaction.objectStore("head"), transaction.objectStore("blocks"));
      working.catch(() => transaction.error || transaction.abort());
      const [outcome] = await Promise.all([working, committed]);
      return outcome;
    } catch (error) {
      this.#close(); // a browser may drop the connection of a tab in the background
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("head");
      request.result.createObjectStore("blocks");
    };
    const database = await result(request);
    database.onversionchange = () => this.#close();
    database.onclose = () => this.#close();
    return database;
  }

  #close() {
    this.#database?.close();
    this.#database = null;
  }
}

/**
 * @param {IDBObjectStore} heads
 * @returns {Promise<Head>}
 */
const headOf = async (heads) => (await result(heads.get("head"))) ?? NO_FILE;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
