// The ways to bring something to the page: typing, pasting, dropping and choosing a file.

import { byId, find } from "../dom.js";

const MOST_BYTES = 2_000_000; // in base 64, this fits in a request and in a tab's storage
const PAUSE_MS = 250; // long enough that a row being typed is not read at every key

/**
 * @typedef {object} Receiver
 * @property {(source: Pick<Brought, "text" | "data" | "fileName">) => void} onText
 * @property {(text: string, isAnother: boolean) => void} onTyped
 * @property {(file: Blob, isPasted: boolean) => void} onPicture
 */

export class Intake {
  #box = find("#text", HTMLTextAreaElement);
  #timer = 0;
  /** The text that the state last had. The box is rewritten only when that changes. */
  #shown = "";
  /** Whether all that was in the box has been typed over, so that it holds another puzzle. */
  #isTypedOver = false;

  /**
   * @param {Receiver} receiver
   * @param {AbortSignal} signal
   */
  constructor(receiver, signal) {
    this.receiver = receiver;
    this.signal = signal;
    this.#box.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.#box;
      this.#isTypedOver ||= selectionEnd - selectionStart >= value.trim().length;
    });
    this.#box.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#readBox(), PAUSE_MS);
    });
    // A tap elsewhere must act on the board that was typed, not be undone by it a moment later.
    this.#box.addEventListener("blur", () => this.#readBox());
    for (const input of byId("bring").querySelectorAll("input")) {
      input.addEventListener("change", () => {
        const [file] = input.files ?? [];
        if (file) this.#takeFile(file, false);
        input.value = "";
      });
    }
    addEventListener("paste", (event) => this.#onPaste(event), { signal });
    addEventListener("dragover", (event) => this.#onDrag(event, true), { signal });
    addEventListener("dragleave", (event) => this.#onDrag(event, false), { signal });
    addEventListener("drop", (event) => this.#onDrop(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Brought | null} brought */
  show(brought) {
    const text = brought?.picture || brought?.isLink ? "" : (brought?.text ?? "");
    if (text === this.#shown) return;
    this.#shown = text;
    this.#box.value = text;
  }

  #readBox() {
    clearTimeout(this.#timer);
    const [text, isTypedOver] = [this.#box.value, this.#isTypedOver];
    this.#isTypedOver = false;
    if (this.signal.aborted || text.trimEnd() === this.#shown.trimEnd()) return;
    if (!this.#fits(new Blob([text]))) return;
    this.#shown = text.trim() ? text : "";
    this.receiver.onTyped(this.#shown, isTypedOver);
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const { target, clipboardData } = event;
    if (!clipboardData) return;
    const text = clipboardData.getData("text/plain");
    if (takesText(target, text)) return;
    event.preventDefault();
    this.#take(clipboardData);
  }

  /**
   * @param {DragEvent} event
   * @param {boolean} isOver
   */
  #onDrag(event, isOver) {
    event.preventDefault();
    byId("solver").classList.toggle("dropping", isOver);
  }

  /** A dragged file may come with its own address as text. @param {DragEvent} event */
  #onDrop(event) {
    this.#onDrag(event, false);
    const [file] = event.dataTransfer?.files ?? [];
    if (file) this.#takeFile(file);
    else if (event.dataTransfer) this.#take(event.dataTransfer);
  }

  /**
   * A spreadsheet copies its cells both as text and as a picture, and the text is exact.
   * A file manager copies a file with its name as text.
   * @param {DataTransfer} transfer
   */
  #take(transfer) {
    const text = transfer.getData("text/plain");
    const [file] = transfer.files;
    if (file && (!text.trim() || text.trim().endsWith(file.name))) this.#takeFile(file);
    else if (text.trim() && this.#fits(new Blob([text]))) {
      this.receiver.onText({ text });
    }
  }

  /** @param {File} file */
  async #takeFile(file, isPasted = true) {
    if (isPicture(file)) {
      byId("bring-obstacle").textContent = "";
      this.receiver.onPicture(file, isPasted);
      return;
    }
    if (!this.#fits(file)) return;
    const data = await base64(file);
    if (!this.signal.aborted) this.receiver.onText({ data, fileName: file.name });
  }

  /** @param {Blob} source */
  #fits(source) {
    const fits = source.size <= MOST_BYTES;
    byId("bring-obstacle").textContent = fits
      ? ""
      : "That is too large for this page, and was not read. Give it to the command unlit solve.";
    return fits;
  }
}

/**
 * Whether a paste is meant for the box that has the focus. A board is not meant for Rows.
 * @param {EventTarget | null} target
 * @param {string} text
 */
function takesText(target, text) {
  if (target instanceof HTMLTextAreaElement) return text !== "";
  if (!(target instanceof HTMLInputElement)) return false;
  if (target.type === "number") return /^\d+$/.test(text.trim());
  return target.type === "text" && text !== "" && !text.trim().includes("\n");
}

/** The app itself reads a PBM, and has the words for an SVG. @param {File} file */
const isPicture = ({ type }) => type.startsWith("image/") && !/portable|svg/.test(type);

/** @param {Blob} source */
async function base64(source) {
  const bytes = new Uint8Array(await source.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
