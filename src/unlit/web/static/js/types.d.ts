// What the server sends; see views.py. Lights and buttons are counted from 0.

type Outline = "square" | "hexagon" | "circle";
type Move = number | "undo" | "restart";

interface Spot {
  name: string;
  x: number;
  y: number;
}

interface Wiring {
  lights: string[];
  buttons: { name: string; changes: number[] }[];
}

/** Rules: a handheld's name, a code that has them, or the fields of the form. */
interface Form {
  name?: string;
  code?: string;
  wiring?: Wiring;
  shape?: string;
  size?: string;
  pattern?: string;
  wrap?: boolean;
  holes?: string[];
  states?: number;
  goal?: string;
  picture?: { name: string; state: number }[];
}

interface Puzzle {
  code: string;
  name: string | null;
  title: string;
  line: string;
  form: Form | null;
  outline: Outline;
  width: number;
  height: number;
  states: number;
  /** Null where any one state on every light will do. */
  goal: number[] | null;
  lights: Spot[];
  buttons: (Spot & { changes: number[] })[];
  holes: Spot[];
  isGrid: boolean;
  hasOwnButtons: boolean;
  canChase: boolean;
}

interface Thumbnail {
  outline: Outline;
  width: number;
  height: number;
  cells: [x: number, y: number, state: number][];
}

interface Handheld {
  name: string;
  title: string;
  line: string;
  thumbnail: Thumbnail;
}

interface Finish {
  earlierBest: number | null;
  solutions: number | null;
  pairs: [button: number, pairs: number][];
}

interface Standing {
  id: number;
  presses: number[];
  assisted: boolean;
  bestClean: number | null;
  bestAssisted: number | null;
  finish: Finish | null;
  problem: string | null;
}

interface Opening {
  code: string;
  puzzle: Puzzle;
  layout: number[];
  par: number;
  level: number | null;
  nextLevel: string | null;
  daily: string | null;
  standing: Standing;
}

interface Step {
  button: number;
  stage: "chase" | "top" | "finish";
  row: number;
  reason: string;
}

interface Lesson {
  steps: Step[];
  ending: string;
  isNarrow: boolean;
  table: { bottom: string; top: string; applies: boolean }[];
  shortForm: string[];
}

interface Solved {
  code: string;
  solutions: number[][];
  count: number;
  verdict: string;
  stage: string | null;
  isWhole: boolean;
}

interface Impossible {
  code: string;
  proof: number[];
  reason: string;
  slips: number[][];
}
