// What a page and its board tell each other.

/** A light, a button, or both. A hole is neither. */
interface BoardCell {
  node: HTMLButtonElement;
  spot: Spot;
  light: number | null;
  button: number | null;
}

/** A solution that is being followed. */
interface Plan {
  /** A count for each button, which is negative for backward presses. */
  presses: number[];
  /** The moves, where their order matters. */
  order?: number[] | null;
}

/** What a board shows. */
interface Scene {
  /** Null for a light that does not matter. */
  lights: (number | null)[];
  /**
   * What a click does: `press` a button (the default), `paint` a light, `pick` any button, `cut`
   * a cell out or put it back, `inspect` any light or button, or `none`.
   */
  mode?: "press" | "paint" | "pick" | "cut" | "inspect" | "none";
  /** Whether painting offers "does not matter" beside the states. */
  offersAny?: boolean;
  /** The moves that led to these lights, which say whose turn it is, and where a walker is. */
  made?: number[];
  /** 1 if it was a dark cell's turn before those moves. */
  firstTurn?: number;
  /** Presses for each button, in any order; negative for backward ones. */
  hint?: number[];
  /** What the marks of `hint` mean, if they are no advice. */
  hintLabel?: string;
  /** Cells to outline, and what that means. */
  outlined?: { lights?: number[]; buttons?: number[]; label: string };
  /** A hint whose order matters, as moves. */
  order?: number[];
  /** In a walk, all the steps to draw, where `order` marks only some or none. */
  way?: number[];
  /** How often each button is ticked off. */
  done?: number[];
  doneLabel?: string;
  /** A weight for each light. */
  proof?: number[];
  /** For each light, the states that would make the board solvable. */
  slips?: number[][];
}

/** What the user asked of a cell. */
interface CellUse {
  /** When pressing: a legal move. */
  move: number;
  /** When painting: the state for the light, or null for "does not matter". */
  state: number | null;
  /** Whether a drag that began on another cell has reached this one. */
  isDragged: boolean;
}

type Look = "lamp" | "dial" | "slider";

/** Where cells are drawn, in units of one cell. */
interface BoardLayout {
  look: Look;
  across: number;
  down: number;
  lights: Spot[];
  /** Empty where each light is its own button. */
  buttons: Spot[];
}

/** How a cell was used. */
interface Gesture {
  /** 1 or -1, where the user said which way. */
  direction?: number;
  /** How far across the cell a pointer was, from 0 to 1. */
  across?: number;
  /** A character that was typed on the cell. */
  typed?: string;
  isDragged?: boolean;
}
