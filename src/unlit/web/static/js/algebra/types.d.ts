// What the parts of the Algebra page tell each other.

type StageName = "matrix" | "steps" | "answer";

/** Where the student is. The address holds it. */
interface LessonPlace {
  code: string;
  stage: StageName;
  /** How many steps have been taken. */
  step: number;
  /** Every step up to the last that the student chose. The engine goes on from there. */
  own: RowStep[];
  /** How often each free button is pressed. One that is left out is not pressed. */
  free: number[];
}

/** A place, with the engine's answer for its board and its own steps. */
interface LessonState extends LessonPlace {
  system: LinearSystem;
}

/** What is to change, given the state once all that was asked before has been done. */
type LessonChange = (state: LessonState) => Partial<LessonPlace> | Promise<Partial<LessonPlace>>;

/** What the matrix picks out. */
interface MatrixMarks {
  picked?: number | null;
  /** Rows that a step has changed, or would change. */
  changed?: number[];
  column?: number | null;
  showsLights?: boolean;
  showsPivots?: boolean;
  showsFree?: boolean;
}

/** What a part of the lesson shows in the places that all three share. */
interface StageView {
  rows: Equation[];
  marks: MatrixMarks;
  scene?: Scene;
  /** Paragraphs about the picked row or cell. */
  meaning: string[];
  /** For a screen reader, if that is not the meaning. */
  news?: string;
}

interface Stage {
  /** Forgets what was picked, since the student has gone elsewhere. */
  reset(): void;
  /** Draws its own controls, and gives the rest. */
  view(state: LessonState): StageView;
  onRow(row: number): void;
  onCell?(cell: Pick<BoardCell, "light" | "button">, use?: CellUse): void;
}
