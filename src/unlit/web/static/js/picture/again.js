// A later picture of a game, read with the grid and the looks of the first. It needs no panel.

import { call } from "../api.js";
import { decode } from "./decode.js";

/**
 * Rejects with a `BadPicture` or a `Refusal`, whose message is for the user.
 * @param {Blob} file
 * @param {PictureTemplate} template of the first picture's reading, or of the last later one
 * @param {AbortSignal} signal
 * @returns {Promise<LaterReading>}
 */
export async function readAgain(file, template, signal) {
  const { request } = await decode(file);
  return call("picture/again", { ...request, template }, signal);
}
