// What the game keeps in the browser.

/** A move (see presses.js), or a way of taking moves back. */
type Action = number | "undo" | "restart";
type HelpKind = "nudge" | "hint" | "tutor";

/** An action on its way to the records. Its token makes it count once, however often it is sent. */
interface Letter {
  token: string;
  /** Rises from letter to letter. */
  order: number;
  code: string;
  round: number | null;
  action: Action;
  helped: boolean;
}

/** Enough to show a round again before the engine has answered. */
interface Snapshot {
  opening: Opening;
  undone: number[];
  isTutoring: boolean;
}
