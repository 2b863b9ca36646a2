// A picture of the goal.

import { element, find } from "../dom.js";
import { lampParts, showState } from "./lamp.js";
import { frame, layOutLights, place } from "./layout.js";
import { isOnOff, symbolOf } from "./states.js";

/**
 * Draws the goal in a figure, which is hidden if the goal is simply all off.
 * @param {HTMLElement} figure with a caption and a tray
 * @param {Puzzle} puzzle
 */
export function showGoal(figure, puzzle) {
  const { goal, symbols } = puzzle;
  // A walk's plain floor is hatched on the board itself.
  const isAllOff = goal?.every((state) => state === 0 || (state === null && puzzle.walk));
  figure.hidden = !symbols && Boolean(isAllOff);
  const caption = goal ? "Goal" : "Goal: any one state, as here";
  find("figcaption", HTMLElement, figure).textContent = caption;

  const picture = goal ?? puzzle.lights.map(() => 1);
  const layout = layOutLights(puzzle);
  const cells = layout.lights.map((spot, light) => {
    const parts = lampParts(layout.look, null);
    const cell = element("span", { class: `cell as-${layout.look}` }, ...parts);
    showState(cell, puzzle, picture[light], layout.look);
    return place(cell, spot);
  });
  const label = pictureWords(puzzle, picture);
  const surface = element("div", { class: "board", role: "img", "aria-label": label }, ...cells);
  frame(surface, puzzle, layout);
  find(".tray", HTMLElement, figure).replaceChildren(surface);
}

/**
 * @param {Puzzle} puzzle
 * @param {(number | null)[]} picture
 */
function pictureWords(puzzle, picture) {
  /** @param {number | null} state */
  const namesAt = (state) =>
    puzzle.lights.filter((_, light) => picture[light] === state).map(({ name }) => name);
  /** @param {number | null} state */
  const heading = (state) => {
    if (state === null) return "Do not matter";
    return isOnOff(puzzle) ? "Lit" : `At ${symbolOf(puzzle, state)}`;
  };
  const states = [...new Set(picture)].filter((state) => state !== 0 || !isOnOff(puzzle));
  const groups = states.map((state) => {
    const names = namesAt(state);
    return `${heading(state)}: ${names.length === picture.length ? "all" : names.join(", ")}`;
  });
  return groups.join(". ") || "All off";
}
