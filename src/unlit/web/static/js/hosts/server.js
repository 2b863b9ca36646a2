// The local server as a host. While it cannot be reached, calls say so and keep trying.

import { notice } from "../notices.js";
import { root } from "./place.js";

const RETRY_MS = 700;
const BUSY = 503;
const HEADERS = { "content-type": "application/json", accept: "application/x-ndjson" };
const LOST = "The connection to unlit is lost. This page will catch up when it is back.";

class Unreachable extends Error {}

/** @type {Host} */
export const server = {
  isReady: true,
  prepared: async () => null,
  async ask(name, request, signal, onReply) {
    for (;;) {
      try {
        return await post(name, request, signal, onReply);
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof Unreachable)) throw error;
        notice("offline", LOST);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  },

  async ready() {},
};

/** @type {Host["ask"]} */
async function post(name, body, signal, onReply) {
  const request = { method: "POST", headers: HEADERS, body, signal };
  const response = await fetch(new URL(`api/${name}`, root), request).catch(unreachable);
  if (response.status === BUSY) unreachable();
  notice("offline", null);
  if (!response.ok || !response.body) {
    const refusal = await response.json().catch(unreachable);
    return onReply({ refused: response.status, ...refusal });
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const reply = JSON.parse(line);
      if (reply.refused === BUSY) unreachable();
      onReply(reply);
    }
  }
}

/** @returns {never} */
function unreachable() {
  throw new Unreachable();
}
