// The static site as a host: calls go to a Web Worker, which runs Python.

import { button, element } from "../dom.js";
import { activity, notice } from "../notices.js";
import { isIOS } from "./apple.js";
import { root, storageName } from "./place.js";
import { keepOffline } from "./updates.js";

const RELEASE = new URL("../../", import.meta.url);
const RETRY_MS = 2000;
/** Scripts that arrive this often, and yet do not run, are not the network's fault. */
const MOST_FALSE_STARTS = 4;
const OFFLINE = "The engine cannot be downloaded. It will go on when you are back online.";
const CRASHED = "that was too much for this browser. The command line may manage it";

/** An event on the window, once the records have been opened and after each write to them. */
export const RECORDS_CHANGED = "records changed";

/**
 * @typedef {object} Pending
 * @property {ToWorker} message
 * @property {(reply: object) => void} onReply
 * @property {() => void} onDone
 */

/** @implements {Host} */
export class SiteHost {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, Pending>} */
  #calls = new Map();
  #lastId = 0;
  #falseStarts = 0;
  isReady = false;
  #hasFailed = false;
  #hasAskedToPersist = false;
  /** Those that the page says it is waiting for. @type {Set<() => void>} */
  #waiters = new Set();
  /** The texts of files, by name. @type {Map<string, Promise<string>>} */
  #prepared = new Map();
  /** Ends the wait for those once the engine can answer in their place. */
  #whileLoading = new AbortController();
  #progress = element("progress", { "aria-label": "Loading the engine" });

  /** @param {SiteFacts} site */
  constructor(site) {
    this.site = site;
    // On a first visit the page has the network to itself until its first call.
    if (navigator.serviceWorker?.controller) this.#worker = this.#start();
  }

  /** @type {Host["ask"]} */
  ask(name, request, signal, onReply) {
    this.#lastId += 1;
    const id = this.#lastId;
    if (name === "round/record" || name === "round/play") this.#askToPersist();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const forget = () => {
        this.#calls.delete(id);
        signal?.removeEventListener("abort", onAbort);
      };
      /** @param {unknown} error */
      const cancel = (error) => {
        forget();
        this.#send({ kind: "cancel", id });
        reject(error);
      };
      const onAbort = () => cancel(signal?.reason);
      signal?.addEventListener("abort", onAbort);

      /** @type {ToWorker} */
      const message = { kind: "call", id, name, request };
      this.#calls.set(id, {
        message,
        onReply(reply) {
          try {
            onReply(reply);
          } catch (error) {
            cancel(error);
          }
        },
        onDone() {
          forget();
          resolve();
        },
      });
      this.#send(message);
    });
  }

  /** @type {Host["ready"]} */
  async ready(signal) {
    if (this.isReady || signal?.aborted) return;
    this.#worker ??= this.#start();
    await new Promise((resolve) => {
      const stopWaiting = () => {
        this.#waiters.delete(stopWaiting);
        if (!this.#waiters.size) activity(null);
        resolve(null);
      };
      const isNews = !this.#waiters.size && !this.#hasFailed;
      if (isNews) activity(["Loading the engine ", this.#progress]);
      this.#waiters.add(stopWaiting);
      signal?.addEventListener("abort", stopWaiting);
    });
    signal?.throwIfAborted();
  }

  /** @type {Host["prepared"]} */
  async prepared(file) {
    if (this.isReady) return null;
    const { signal } = this.#whileLoading;
    const text =
      this.#prepared.get(file) ??
      fetch(new URL(`prepared/${file}`, RELEASE), { signal }).then((response) => response.text());
    this.#prepared.set(file, text);
    this.#worker ??= this.#start();
    try {
      return JSON.parse(await text);
    } catch {
      this.#prepared.delete(file);
      return null;
    }
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(message);
  }

  #start() {
    const worker = new Worker(new URL("engine/worker.js", RELEASE), { type: "module" });
    let isRunning = false;
    worker.addEventListener("message", (event) => {
      isRunning = true;
      this.#receive(event.data);
    });
    worker.addEventListener("error", (event) => {
      if (isRunning) this.#fail(event.message);
      else this.#startOnceScriptsArrive();
    });
    const { bytes, lock } = this.site;
    const pyodide = root + this.site.pyodide;
    /** @type {EngineSettings} */
    const settings = { pyodide, bytes, lock, storage: storageName, path: root.pathname, isIOS };
    worker.postMessage({ kind: "start", settings });
    return worker;
  }

  /** A worker that could not be loaded does not say why, so this fetches its scripts to see. */
  async #startOnceScriptsArrive() {
    try {
      for (const script of this.site.scripts) {
        const response = await fetch(new URL(script, RELEASE));
        if (!response.ok) return this.#fail(`the site answered ${response.status} for ${script}`);
        await response.blob();
      }
    } catch {
      notice("offline", OFFLINE);
      setTimeout(() => this.#startOnceScriptsArrive(), RETRY_MS);
      return;
    }
    this.#falseStarts += 1;
    if (this.#falseStarts < MOST_FALSE_STARTS) this.#restart();
    else this.#fail("this browser cannot run its scripts");
  }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.kind) {
      case "line":
        return this.#calls.get(message.id)?.onReply(JSON.parse(message.line));
      case "done":
        return this.#calls.get(message.id)?.onDone();
      case "loading":
        // After the download comes the start, whose length is not known.
        if (message.fraction < 1) this.#progress.value = message.fraction;
        else this.#progress.removeAttribute("value");
        return;
      case "ready":
        return this.#becomeReady();
      case "offline":
        return notice("offline", message.isOffline ? OFFLINE : null);
      case "saving":
        return notice("storage", message.problem);
      case "saved":
        return dispatchEvent(new Event(RECORDS_CHANGED));
      case "failed":
        return this.#fail(message.reason);
      case "crashed":
        return this.#restart(message.id);
    }
  }

  #becomeReady() {
    this.isReady = true;
    this.#whileLoading.abort();
    performance.mark("engine ready");
    notice("offline", null);
    for (const stopWaiting of this.#waiters) stopWaiting();
    dispatchEvent(new Event(RECORDS_CHANGED));
    keepOffline(); // only now, so as not to compete for the network
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#hasFailed = true;
    const reload = button(["Reload"], () => location.reload());
    activity(null);
    notice("failed", [`The engine could not be loaded (${reason}). `, reload]);
  }

  /**
   * Gives the calls to a new worker.
   * @param {number} [culprit] the call that brought Python down, which is refused
   */
  #restart(culprit) {
    this.#worker?.terminate();
    this.#worker = this.#start();
    this.isReady = false;
    if (culprit) this.#calls.get(culprit)?.onReply({ refused: 500, error: CRASHED });
    for (const { message } of this.#calls.values()) this.#send(message);
  }

  /** Firefox asks the user, so this waits until there is a press to keep. */
  #askToPersist() {
    if (!this.#hasAskedToPersist) navigator.storage?.persist();
    this.#hasAskedToPersist = true;
  }
}
