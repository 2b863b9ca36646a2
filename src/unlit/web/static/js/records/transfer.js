// Exports and imports the records, as a file or through the clipboard.

import { call, engineReady, isEngineReady, Refusal } from "../api.js";
import { byId, find, onClick, sentence, set } from "../dom.js";
import { download } from "../download.js";
import { canBeInstalled, isInstalled, isSafari } from "../hosts/apple.js";
import { site } from "../hosts/place.js";
import { delivered } from "../play/outbox.js";
import { onFragmentChange } from "../router.js";

/** A request may have 8 MB, and quoting the file makes it a little longer. */
const MOST_MEGABYTES = 7;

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

  byId("copy-records").hidden = !navigator.clipboard;
  byId("paste-records").hidden = !navigator.clipboard?.readText;
  onClick("copy-records", () => copyRecords(signal));
  onClick("paste-records", async () => {
    const text = await navigator.clipboard.readText().catch(() => "");
    if (!text) return refuse("the clipboard is empty, or this browser will not let it be read");
    if (await importRecords(new Blob([text]), signal)) await onImport();
  });

  byId("safari-tab").hidden = !(site && isSafari && !isInstalled);
  byId("safari-install").hidden = !(site && canBeInstalled);
  byId("safari-app").hidden = !(site && isInstalled);
  const unfoldIfAsked = () => {
    const open = location.hash === "#advice";
    for (const id of ["safari-tab", "safari-app"]) set(byId(id), { open });
  };
  unfoldIfAsked();
  onFragmentChange(unfoldIfAsked, signal);
}

/** @param {AbortSignal} signal */
async function copyRecords(signal) {
  const type = "text/plain";
  const blob = exported(signal).then(({ text }) => new Blob([text], { type }));
  try {
    if (window.ClipboardItem) {
      // Safari lets only the tap itself write, so the clipboard is given a promise of the text.
      await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    } else {
      await navigator.clipboard.writeText(await (await blob).text());
    }
  } catch {
    signal.throwIfAborted();
    return refuse("this browser will not let the records be copied, so export them instead");
  }
  report("Copied. Choose Paste on the Records page where you want them.");
}

/** @param {AbortSignal} signal */
async function exported(signal) {
  await recordsReady(signal);
  return call("records/export", {}, signal);
}

/** @param {AbortSignal} signal */
async function recordsReady(signal) {
  if (!isEngineReady()) report("This will be done once the engine has loaded. Stay on this page.");
  await Promise.all([engineReady(signal), delivered()]);
}

/** @param {AbortSignal} signal */
async function exportRecords(signal) {
  const file = await exported(signal);
  download(file);
  report(`Exported as ${file.name}.`);
}

/**
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
async function importRecords(file, signal) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    refuse(`this page takes a file of ${MOST_MEGABYTES} MB at most`);
    return false;
  }
  await recordsReady(signal);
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
