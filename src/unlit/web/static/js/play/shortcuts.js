// The keys that stand for the game's controls. Each control names its own in `aria-keyshortcuts`.

/** Only these may be held down. */
const REPEATING = ["undo", "redo"];
/** On a menu, a letter chooses an option: H is for Hard there, and must not take a hint. */
const TYPED_IN = "input, select, dialog";

/** @param {KeyboardEvent} event */
export const isTyped = ({ target }) => target instanceof Element && target.closest(TYPED_IN);

/**
 * @param {(id: string) => void} onShortcut is given the control's id
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(onShortcut, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const id = isTyped(event) || event.altKey ? undefined : controlFor(event);
    if (!id) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(id)) onShortcut(id);
  }
  addEventListener("keydown", onKey, { signal });
}

/** @param {KeyboardEvent} event */
function controlFor(event) {
  const key = event.key.toUpperCase();
  if (!event.ctrlKey && !event.metaKey) {
    return document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)?.id;
  }
  if (key === "Z") return event.shiftKey ? "redo" : "undo";
  return key === "Y" ? "redo" : undefined;
}
