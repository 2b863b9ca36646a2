// The solver's state.

type FormKey = keyof Form;

/** A text or a file that the user brought, and their answers to questions about it. */
interface Brought {
  /** Either the text itself, or a file's bytes in base 64. */
  text?: string;
  data?: string;
  fileName?: string;
  isLink?: boolean;
  /** Only where the text is the rows that were read from a picture. */
  picture?: { states: number; doubts: string[]; view: string; template?: PictureTemplate };
  /** Which of its boards is shown. */
  index: number;
  lit?: string;
  /** Whether it is to be cut or folded to the size that was chosen. */
  takesSize?: boolean;
  /** Whether its rows list the lights of the wiring that was chosen. */
  listsLights?: boolean;
  /** The user's changes to rules that came from the text. */
  changes: Form;
  /** In a pack, what the user has done to each board but the one that is shown. */
  edits?: Record<number, Pick<SolverState, "lights"> & { changes: Form }>;
}

interface MadeTry extends PageTry {
  /** Whether the user gave only what changed, and not a picture of every light. */
  isTapped?: boolean;
}

/** A try that is being entered. With an empty `press`, it only gives the lights. */
interface Draft extends MadeTry {
  /** Whether `after` began as what the press should have done. */
  isPredicted?: boolean;
  /** The puzzle as it was, if its wiring was given until this try. */
  stated?: SolverState;
  /** Those that had been made in Follow, where it began there. */
  moves: number[] | null;
  /** The index of the try that it is to replace. */
  corrects?: number;
}

interface LearningState extends Learning {
  tries: MadeTry[];
  draft?: Draft | null;
  /** Whether a try has been begun on these lights. Others may have come with the rules. */
  isUnderWay?: boolean;
  /** How to read the next screenshot. */
  template?: PictureTemplate;
}

/** A puzzle's rules, for another puzzle to take. */
interface Rulebook {
  title: string;
  code: string;
  chosen: Partial<SolverState>;
}

/** One puzzle. The board on screen is derived from it, and never written back. */
interface SolverState {
  id: string;
  /** The id of the puzzle that this tab had before. */
  follows?: string;
  /** Whether it has taken the rules of that one. */
  tookRules?: boolean;
  /** "grid", "wiring", a ready-made start, a handheld's name, or "own" for the rules in `code`. */
  kind: string;
  code?: string;
  /** The rules that were chosen, kept apart so that a wiring never changes a grid's states. */
  grid: Form;
  wiring: Form;
  brought: Brought | null;
  /** Only where the user does not know the wiring. */
  learning?: LearningState | null;
  /** Lights that were set by hand. They go by name, so that they outlast a change of size. */
  lights: [name: string, state: number][];
  /** The moves made in Follow, and null in Edit. */
  moves: number[] | null;
  /** Whether an impossible board is to be brought as near to its goal as it can be. */
  wantsClosest?: boolean;
}
