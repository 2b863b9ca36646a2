// The solver's state.

type FormKey = keyof Form;

/** A text or a file that the user brought, and their answers to questions about it. */
interface Brought {
  /** Either the text itself, or a file's bytes in base 64. */
  text?: string;
  data?: string;
  fileName?: string;
  /** Only where the text is the rows that were read from a picture. */
  picture?: { states: number; doubts: string[]; view: string };
  /** Which of its boards is shown. */
  index: number;
  lit?: string;
  /** Whether it is to be cut or folded to the size that was chosen. */
  takesSize?: boolean;
  /** Whether its rows list the lights of the wiring that was chosen. */
  listsLights?: boolean;
  /** The user's changes to rules that came from the text. */
  changes: Form;
}

/** All that the page knows. The board on screen is derived from it, and never written back. */
interface SolverState {
  /** "grid", "wiring", a ready-made start, or a handheld's name. */
  kind: string;
  /** The rules that were chosen, kept apart so that a wiring never changes a grid's states. */
  grid: Form;
  wiring: Form;
  brought: Brought | null;
  /** Lights that were set by hand. They go by name, so that they outlast a change of size. */
  lights: [name: string, state: number][];
  /** The moves made in Follow, and null in Edit. */
  moves: number[] | null;
  /** Whether an impossible board is to be brought as near to its goal as it can be. */
  wantsClosest?: boolean;
}
