// The records: an ordinary SQLite file in Pyodide's memory, kept in step with the stored copy.

import { BLOCK_BYTES, BlockStore, NO_FILE } from "./blocks.js";
import { tell } from "./downloads.js";

export const RECORDS_PATH = "/home/pyodide/records.sqlite";

/** @param {string} storage */
const storeOf = (storage) => new BlockStore(`unlit records ${storage}`);

export class Records {
  #revision = NO_FILE.revision;
  /** The blocks that SQLite has written since the last save. @type {Set<number>} */
  #unsaved = new Set();
  #hasNewWrites = false;
  /** @type {string | null} */
  #problem = null;

  /**
   * @param {MemoryFiles} files
   * @param {string} storage the name of the site's storage
   * @param {() => void} makeRoom for when the browser's storage is full
   */
  constructor(files, storage, makeRoom) {
    this.files = files;
    this.store = storeOf(storage);
    this.makeRoom = makeRoom;
    files.writeFile(RECORDS_PATH, new Uint8Array());
    this.file = files.lookupPath(RECORDS_PATH).node;
    this.#watchWrites();
  }

  /** Takes up what other tabs have stored. If it says that it did, SQLite must reopen the file. */
  async refresh() {
    try {
      const stored = await this.store.readIfChanged(this.#revision);
      if (!stored) return false;
      this.files.writeFile(RECORDS_PATH, stored.contents);
      this.#revision = stored.revision;
      this.#unsaved.clear();
      this.#hasNewWrites = false;
      return true;
    } catch (error) {
      this.#report(explain(error));
      return false;
    }
  }

  /**
   * False if another tab got there first, so that the work must be done again after a refresh.
   * Where storage fails the game goes on in memory, and the next save tries all of it again.
   */
  async save() {
    if (!this.#hasNewWrites) return true;
    try {
      const contents = this.file.contents.subarray(0, this.file.usedBytes);
      const revision = await this.store.write(this.#revision, contents, this.#unsaved);
      if (revision === null) return false;
      this.#revision = revision;
      this.#unsaved.clear();
      this.#report(null);
      tell({ kind: "saved" });
    } catch (error) {
      if (isFull(error)) this.makeRoom();
      this.#report(explain(error));
    }
    this.#hasNewWrites = false;
    return true;
  }

  /**
   * Moves in the records that are under another name. They are erased there once they are safe here.
   * @param {string} storage
   * @param {(file: Uint8Array) => void} merge for when there are records under both names
   */
  async takeFrom(storage, merge) {
    const other = storeOf(storage);
    const found = await other.readIfChanged(NO_FILE.revision);
    if (found) {
      const { contents } = found;
      const everyBlock = Array(Math.ceil(contents.length / BLOCK_BYTES)).keys();
      const isCopied = await this.store.write(NO_FILE.revision, contents, everyBlock);
      if (!isCopied) {
        merge(contents);
        if (!(await this.save()) || this.#problem) return;
      }
    }
    await other.erase();
  }

  #watchWrites() {
    const operations = this.file.stream_ops; // shared by every file, so it is copied
    this.file.stream_ops = {
      ...operations,
      write: (stream, buffer, offset, length, position, canOwn) => {
        // A write past the end also makes the blocks between.
        const first = Math.floor(Math.min(position, this.file.usedBytes) / BLOCK_BYTES);
        const end = Math.ceil((position + length) / BLOCK_BYTES);
        for (let block = first; block < end; block += 1) this.#unsaved.add(block);
        this.#hasNewWrites = true;
        return operations.write(stream, buffer, offset, length, position, canOwn);
      },
    };
  }

  /** @param {string | null} problem */
  #report(problem) {
    if (problem !== this.#problem) tell({ kind: "saving", problem });
    this.#problem = problem;
  }
}

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** @param {unknown} error */
function explain(error) {
  const cause = isFull(error) ? "this browser's storage is full" : "this browser refuses storage";
  return `Not saving: ${cause}. You can still play, and export your records.`;
}
