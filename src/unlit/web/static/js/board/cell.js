// One cell: a real button, with its marks and its words for a screen reader.

import { element, set } from "../dom.js";
import { backward, buttonOf, directionOf, objection } from "../presses.js";
import { isUsedUp, walkerAt } from "../walks.js";
import { lampParts, showState } from "./lamp.js";
import { isOnGrid, place } from "./layout.js";
import { isOnOff, stateWords } from "./states.js";

/** More do not fit in a cell. They appear as the earlier ones are made. */
const MOST_TURNS_SHOWN = 2;

/**
 * @typedef {object} Hint
 * @property {number} direction 1 or -1
 * @property {number} times
 * @property {number[]} turns its places in an ordered hint, from 1
 */

/**
 * @param {Puzzle} puzzle
 * @param {BoardLayout} layout
 * @param {boolean} showsHoles
 * @returns {BoardCell[]} in the order in which they are read
 */
export function makeCells(puzzle, { look, lights, buttons }, showsHoles) {
  /**
   * @param {Spot} spot
   * @param {string} kind
   * @param {HTMLElement[]} parts
   */
  function makeNode(spot, kind, parts) {
    const name =
      isOnGrid(puzzle) && kind !== "switch"
        ? element("span", { class: "place", "data-text": spot.name })
        : element("span", { class: "name" }, spot.name);
    const attributes = { type: "button", class: `cell ${kind}`, tabindex: -1 };
    const mark = element("span", { class: "mark" });
    return place(element("button", attributes, ...parts, name, mark), spot);
  }

  /** @type {BoardCell[]} */
  const cells = lights.map((spot, light) => {
    const node = makeNode(spot, `as-${look}`, lampParts(look, puzzle.goal?.[light] ?? null));
    return { node, spot, light, button: puzzle.hasOwnButtons ? null : light };
  });
  for (const [button, spot] of buttons.entries()) {
    const node = makeNode(spot, "switch", lampParts("lamp", null));
    cells.push({ node, spot, light: null, button });
  }
  for (const { node, button } of cells) {
    const isLocked = button !== null && puzzle.buttons[button].isLocked;
    if (isLocked) node.lastChild?.before(element("span", { class: "padlock" }));
  }
  if (!showsHoles) return cells;
  for (const spot of puzzle.holes) {
    const node = makeNode(spot, "hole", lampParts("lamp", null));
    cells.push({ node, spot, light: null, button: null });
  }
  return cells.sort((one, other) => one.spot.y - other.spot.y || one.spot.x - other.spot.x);
}

/**
 * What a scene's hint asks of a button next.
 * @param {Scene} scene
 * @param {number | null} button
 * @returns {Hint | null}
 */
export function hintFor({ hint, order }, button) {
  if (button === null) return null;
  if (order) {
    const turns = order.flatMap((move, index) => (buttonOf(move) === button ? [index + 1] : []));
    return turns.length ? { direction: directionOf(order[turns[0] - 1]), times: 1, turns } : null;
  }
  const count = hint?.[button];
  return count ? { direction: Math.sign(count), times: Math.abs(count), turns: [] } : null;
}

/**
 * Whether a click on a cell means anything in a scene.
 * @param {BoardCell} cell
 * @param {Scene} scene
 */
export function isUsable({ light, button }, { mode = "press" }) {
  if (mode === "press" || mode === "pick") return button !== null;
  if (mode === "paint") return light !== null;
  return mode === "cut" || mode === "inspect";
}

/**
 * Whether the rules forbid pressing a cell now, in either direction.
 * @param {BoardCell} cell
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 */
function isBarred({ button }, puzzle, scene) {
  if ((scene.mode ?? "press") !== "press" || button === null) return false;
  return [button, backward(button)].every((move) => objection(puzzle, scene, move));
}

/**
 * @param {BoardCell} cell
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 * @param {Look} look
 */
export function drawCell(cell, puzzle, scene, look) {
  const { node, light, button } = cell;
  const words = [cell.spot.name];
  if (light === null) {
    words.push(button === null ? "removed" : "button");
  } else {
    const state = scene.lights[light];
    const isIgnored = state !== null && puzzle.goal?.[light] === null;
    showState(node, puzzle, state, look);
    if (state === null || !isOnOff(puzzle)) words.push(stateWords(puzzle, state));
    if (isIgnored) words.push(stateWords(puzzle, null));
    set(node, {
      "aria-pressed": isOnOff(puzzle) && String(state === 1),
      "data-ignored": isIgnored,
    });
  }
  if (button !== null && puzzle.buttons[button].isLocked) words.push("locked");
  const { walk } = puzzle;
  if (walk && light !== null) {
    const isUsed = isUsedUp(puzzle, scene.made ?? [], light);
    if (light === walkerAt(puzzle, scene.made)) words.push("you are here");
    else if (isUsed) words.push("stepped on");
    if (light === walk.exit) words.push("exit");
    set(node, { "data-used": isUsed });
  }
  const { lights = [], buttons = [], label = "" } = scene.outlined ?? {};
  const isOutlined = lights.includes(light ?? -1) || buttons.includes(button ?? -1);
  set(node, { "data-outlined": isOutlined });
  if (isOutlined) words.push(label);
  words.push(...drawMarks(cell, puzzle, scene, look));

  const barred = isBarred(cell, puzzle, scene);
  set(node, {
    "aria-label": words.join(", "),
    "aria-disabled": barred || !isUsable(cell, scene),
    "data-barred": barred,
  });
}

/**
 * A cell has room for one mark: a hint comes before a proof, and a proof before a tick.
 * @param {BoardCell} cell
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 * @param {Look} look
 * @returns {string[]} the words for all that applies
 */
function drawMarks({ node, light, button }, puzzle, scene, look) {
  const hint = hintFor(scene, button);
  const weight = light === null ? 0 : scene.proof?.[light];
  const isSlip = light !== null && Boolean(scene.slips?.[light].length);
  const done = button === null || hint ? 0 : scene.done?.[button];
  const hasManyStates = puzzle.states > 2;

  const words = [];
  let mark = { kind: "", text: "" };
  if (done) {
    mark = { kind: "done", text: done > 1 ? String(done) : "✓" };
    words.push(scene.doneLabel ?? "done");
  }
  if (weight) {
    mark = { kind: "proof", text: hasManyStates ? String(weight) : "" };
    words.push(hasManyStates ? `weight ${weight} in the proof` : "in the proof");
  }
  if (isSlip) words.push("possible slip");
  if (hint) {
    mark = { kind: "hint", text: hintText(hint, puzzle, look) };
    if (hint.turns.length) words.push(`move ${hint.turns.join(" and ")}`);
    if (hint.direction < 0) words.push("backward");
    if (hint.times > 1) words.push(`${scene.hintLabel ? "" : "press "}${hint.times} times`);
    words.push(scene.hintLabel ?? "hint");
  }
  set(node, {
    "data-mark": mark.kind || null,
    "data-turn": hint?.turns[0],
    "data-backward": hint?.direction === -1,
  });
  set(node.children[node.children.length - 1], { "data-text": mark.text || null });
  node.classList.toggle("slip", isSlip);
  return words;
}

/**
 * @param {Hint} hint
 * @param {Puzzle} puzzle
 * @param {Look} look
 */
function hintText({ direction, times, turns }, { states, twoWay }, look) {
  const count = states > 2 ? String(times) : "";
  if (!twoWay) return turns.slice(0, MOST_TURNS_SHOWN).join(",") || count;
  const number = turns[0] ?? count; // a later turn may go the other way
  if (look === "slider") return direction < 0 ? `←${number}` : `${number}→`;
  return direction < 0 ? `↺${number}` : `↻${number}`;
}
