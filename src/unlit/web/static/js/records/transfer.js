// Exports the records to a file, and imports one.

import { call, engineReady, Refusal } from "../api.js";
import { byId, element, find, onClick, sentence } from "../dom.js";
import { delivered } from "../play/outbox.js";

/** A request may have 8 MB, and quoting the file makes it a little longer. */
const MOST_MEGABYTES = 7;
/** Time for the browser to start reading a download. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {() => Promise<void>} onImport
 * @param {AbortSignal} signal
 */
export function connectTransfer(onImport, signal) {
  const chooser = find("#import-file", HTMLInputElement);
  onClick("export", () => exportRecords(signal));
  onClick("import", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // or choosing the same file again would be no change
    if (file && (await importRecords(file, signal))) await onImport();
  });
}

/** @param {AbortSignal} signal */
async function exportRecords(signal) {
  await Promise.all([engineReady(signal), delivered()]);
  const { text, name } = await call("records/export", {}, signal);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  report(`Exported as ${name}.`);
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function importRecords(file, signal) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    refuse(`this page takes a file of ${MOST_MEGABYTES} MB at most`);
    return false;
  }
  report("Checking each round…");
  try {
    const { summary } = await call("records/import", { text: await file.text() }, signal);
    report(summary);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
    return false;
  }
}

/** @param {string} reason */
function refuse(reason) {
  report(`${sentence(reason)} Nothing was changed.`);
  byId("transfer-report").classList.add("obstacle");
}

/** @param {string} words */
function report(words) {
  byId("transfer-report").textContent = words;
  byId("transfer-report").classList.remove("obstacle");
}
