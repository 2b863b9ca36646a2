import { element } from "./dom.js";

/** @param {SavedFile} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
