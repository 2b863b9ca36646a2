// Replies that Python gave when the site was built, which stand in while the engine loads.
// `app/prepared.py` writes them.

import { call, preparedFile } from "./api.js";

/** @returns {Promise<PreparedIndex | null>} */
export const preparedIndex = () => preparedFile("index.json");

/**
 * What the app would tell a newcomer.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @returns {Promise<Calls[Name]["answer"] | null>} null if the engine must be asked, or can be
 */
export async function preparedReply(name, request) {
  const file = (await preparedIndex())?.replies[`${name} ${JSON.stringify(request)}`];
  return file ? preparedFile(file) : null;
}

/**
 * Like `call`, where the answer is the same for every player.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {AbortSignal} signal
 * @returns {Promise<Calls[Name]["answer"]>}
 */
export async function lookUp(name, request, signal) {
  const reply = await preparedReply(name, request);
  signal.throwIfAborted();
  return reply ?? call(name, request, signal);
}
