// How the pages ask the app. They do not know which host answers.

import { site } from "./hosts/place.js";
import { server } from "./hosts/server.js";
import { SiteHost } from "./hosts/site.js";
import { notice } from "./notices.js";

/** @type {Host} */
const host = site ? new SiteHost(site) : server;

export class Refusal extends Error {
  /** @param {{ refused?: number, error?: string }} reply */
  constructor({ refused, error, ...fields }) {
    super(error);
    this.status = refused;
    /** Such as `line`, `column` and `option`. @type {Record<string, any>} */
    this.fields = fields;
  }
}

/**
 * The answer to a request. While the engine loads, the page says that it is waiting.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {AbortSignal} [signal] cancels the work
 */
export function call(name, request, signal = undefined) {
  return stream(name, request, signal, () => {});
}

/**
 * Like `call`, for work that nobody is waiting for: the page says nothing while the engine loads.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {AbortSignal} [signal]
 */
export function callQuietly(name, request, signal = undefined) {
  return ask(name, request, signal, () => {});
}

/**
 * Like `call`, and gives `onReply` each reply on the way, the answer included.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {AbortSignal | undefined} signal
 * @param {(reply: Calls[Name]["progress" | "answer"]) => void} onReply
 */
export async function stream(name, request, signal, onReply) {
  const [answer] = await Promise.all([ask(name, request, signal, onReply), engineReady(signal)]);
  return answer;
}

/**
 * Resolves once the engine has loaded. Until then the page says that it is waiting, with progress.
 * @param {AbortSignal} [signal]
 */
export const engineReady = (signal = undefined) => host.ready(signal);

export const isEngineReady = () => host.isReady;

/** See prepared.js. @type {(file: string) => Promise<any>} */
export const preparedFile = (file) => host.prepared(file);

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {AbortSignal | undefined} signal
 * @param {(reply: any) => void} onReply
 * @returns {Promise<Calls[Name]["answer"]>}
 */
async function ask(name, request, signal, onReply) {
  /** @type {any} */ let answer;
  await host.ask(name, JSON.stringify(request), signal, (reply) => {
    signal?.throwIfAborted();
    if (reply.refused) throw new Refusal(reply);
    answer = reply;
    onReply(reply);
  });
  signal?.throwIfAborted();
  return answer;
}

/** Requests of which only the newest matters: each new signal aborts the one before. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} page when it aborts, so does every request */
  constructor(page) {
    this.page = page;
    page.addEventListener("abort", () => this.#controller.abort());
  }

  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    if (this.page.aborted) this.#controller.abort();
    return this.#controller.signal;
  }
}

addEventListener("unhandledrejection", (event) => {
  const isRefusal = event.reason instanceof Refusal;
  if (isRefusal) notice("error", event.reason.message);
  if (isRefusal || event.reason?.name === "AbortError") event.preventDefault();
});
