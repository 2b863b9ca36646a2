// No control acts on a click that was meant for what was there before.

/** The time within which Windows and macOS count two clicks as a double click, by default. */
const DOUBLE_CLICK_MS = 500;
/** A control marked `data-costly` cannot be taken back, so it drops a slower second tap too. */
const COSTLY_MS = 1500;
/** How far a finger strays between the two taps of a double tap: about half its width. */
const DOUBLE_TAP_PIXELS = 24;
const CONTROLS = "a, button, input, label, select, summary";

/** When each settling node takes clicks again. @type {WeakMap<EventTarget, number>} */
const settledAt = new WeakMap();
/** @type {{ control: Element, x: number, y: number, time: number } | null} */
let lastClick = null;

/**
 * Makes a node and all inside it ignore clicks for a moment, from the keyboard too. It is for
 * what appears unasked or changes its meaning. A double click on two controls is caught anyway.
 * @param {Element} node
 */
export function settle(node, milliseconds = DOUBLE_CLICK_MS) {
  settledAt.set(node, performance.now() + milliseconds);
}

export function startGuard() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
  for (const type of ["paste", "drop"]) addEventListener(type, forgetClick, { capture: true });
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (isMisdirected(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const control = controlOf(event.target);
  const isByPointer = event.detail > 0;
  if (control && isByPointer) {
    lastClick = { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
  }
}

/** Two clicks with something else done between them are no double click. */
function forgetClick() {
  lastClick = null;
}

/** A mouse paints a board as it goes down. @param {PointerEvent} event */
function onPointerDown(event) {
  if (isMisdirected(event)) event.stopPropagation();
}

/** A held key would go on to click whatever gets the focus next. @param {KeyboardEvent} event */
function onKeyDown(event) {
  const clicks = event.key === "Enter" || event.key === " ";
  const isOnButton = event.target instanceof Element && event.target.matches("a, button, summary");
  if (event.repeat && clicks && isOnButton) event.preventDefault();
}

/** @param {MouseEvent} event */
function isMisdirected(event) {
  const isSettling = event
    .composedPath()
    .some((node) => (settledAt.get(node) ?? 0) > performance.now());
  return isSettling || isSecondClickOnNewControl(event);
}

/** @param {MouseEvent} event */
function isSecondClickOnNewControl(event) {
  const control = controlOf(event.target);
  const pause = control?.matches("[data-costly]") ? COSTLY_MS : DOUBLE_CLICK_MS;
  if (!control || !lastClick || event.timeStamp - lastClick.time > pause) return false;
  const { x, y } = lastClick;
  if (Math.hypot(event.clientX - x, event.clientY - y) > DOUBLE_TAP_PIXELS) return false;
  const hasTakenItsPlace = controlOf(document.elementFromPoint(x, y)) === control;
  return hasTakenItsPlace && !areAlike(control, lastClick.control);
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control instanceof HTMLLabelElement ? control.control : control;
}

/**
 * A control that has only been drawn afresh is still the one that was meant.
 * @param {Element} one
 * @param {Element} other
 */
function areAlike(one, other) {
  if (one === other) return true;
  if (one.matches(".cell") && other.matches(".cell")) return true;
  return one.tagName === other.tagName && one.textContent === other.textContent;
}
