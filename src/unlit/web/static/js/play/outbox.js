// This tab's keeper, joined to the browser's storage and to the engine.

import { callQuietly, Refusal } from "../api.js";
import { notice } from "../notices.js";
import { forThisCopy } from "../storage.js";
import { sendOldLetters, takeOverSnapshot } from "./earlier.js";
import { BAD_INPUT, Keeper } from "./keeper.js";

export const keeper = new Keeper(forThisCopy, callQuietly);

takeOverSnapshot(forThisCopy, keeper);
const oldLettersSent = sendOldLetters(forThisCopy, callQuietly);

/** Resolves once the records have every action, from any tab, or have refused it. */
export async function delivered() {
  await oldLettersSent;
  try {
    await keeper.delivered();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === BAD_INPUT)) throw error;
    // Such as presses on a link that had no solution. That log is gone, and must hold up nothing.
    notice("error", error.message);
    await delivered();
  }
}

addEventListener("storage", () => {
  keeper.hear();
  return delivered();
});
