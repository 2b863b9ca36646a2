// What `web/embed.py` puts in an embed, and what the embed keeps.

interface EmbeddedPack {
  title: string | null;
  note: string | null;
  kinds: EmbeddedKind[];
  levels: EmbeddedLevel[];
}

/** Rules, which levels may share. */
interface EmbeddedKind {
  puzzle: Puzzle;
  /** Null where order matters, or hints are off. */
  detours: Detours | null;
}

/** Presses that leave a solved board solved. Adding some to a solution gives another. */
interface Detours {
  patterns: number[][];
  /** For each pattern, how many of its multiples differ. */
  orders: number[];
  /** Whether they lead to every solution. */
  are_all: boolean;
}

interface EmbeddedLevel {
  /** From its board, so that progress outlives changes to the pack's order and titles. */
  id: string;
  title: string | null;
  note: string | null;
  kind: number;
  layout: number[];
  turn: number;
  par: number;
  /** A shortest one, as moves. Null if hints are off. */
  solution: number[] | null;
}

interface LevelResult {
  moves: number;
  assisted: boolean;
}

/** This is on users' devices. */
interface EmbedRecord {
  /** The best finish of each level, by its id. */
  results: Record<string, LevelResult>;
  /** For each level that was hinted, by its id, when that stops counting. */
  assistedUntil?: Record<string, number>;
  round: { level: string; log: Log } | null;
}
