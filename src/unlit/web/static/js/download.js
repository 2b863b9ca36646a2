import { element } from "./dom.js";

/** Time for the browser to start reading a download. */
const DOWNLOAD_MS = 60_000;

/** @param {SavedFile} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
