// This tab's keeper, joined to the browser's storage and to the engine.

import { callQuietly } from "../api.js";
import { forThisCopy } from "../storage.js";
import { sendOldLetters, takeOverSnapshot } from "./earlier.js";
import { Keeper } from "./keeper.js";

export const keeper = new Keeper(forThisCopy, callQuietly);

takeOverSnapshot(forThisCopy, keeper);
const oldLettersSent = sendOldLetters(forThisCopy, callQuietly);

/** Resolves once the records have every action, from any tab. */
export async function delivered() {
  await oldLettersSent;
  await keeper.delivered();
}

addEventListener("storage", () => {
  keeper.hear();
  return delivered();
});
