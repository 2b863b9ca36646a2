// What the game keeps in the browser.

/** A move (see presses.js), or one of the words in `game/log.py`. */
type Action = LoggedAction["action"];
type HelpKind = "nudge" | "hint" | "tutor";

/** One way that a round went. It is never changed: an action makes a new one. */
interface Log extends RoundLog {
  /** Whether the records have yet to confirm it. */
  isWaiting?: boolean;
  /** When its last action with help on the screen was made. */
  helpedAt?: number;
}

/** A log on its way to the records. It is whole, so sending it twice or late does no harm. */
interface Letter {
  name: string;
  code: string;
  daily: string | null;
  log: Log;
}

/** Enough to show a round again before the engine has answered. */
interface Snapshot {
  opening: Opening;
  log: Log;
  isTutoring: boolean;
}

/** The browser's storage, as storage.js gives it. */
type Drawer = Pick<
  typeof import("../storage.js").forThisCopy,
  "read" | "readAll" | "write" | "erase"
>;

/** Asks the engine, as `callQuietly` in api.js does. */
type Ask = <Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]["request"],
  signal?: AbortSignal,
) => Promise<Calls[Name]["answer"]>;
