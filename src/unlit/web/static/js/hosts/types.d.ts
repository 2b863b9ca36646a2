/** What carries calls to the app: the local server, or the site's worker. */
interface Host {
  /** Takes the request as JSON, and resolves after the last reply. A refusal is a reply too. */
  ask(
    name: string,
    request: string,
    signal: AbortSignal | undefined,
    onReply: (reply: { refused?: number; error?: string }) => void,
  ): Promise<void>;
  /** Resolves once calls are being answered. Until then the page says what it is waiting for. */
  ready(signal?: AbortSignal): Promise<void>;
  readonly isReady: boolean;
  /** A file of `app/prepared.py`. Null once calls are being answered, or if it cannot be had. */
  prepared(file: string): Promise<unknown>;
}

/** What the site's document says of the site. `release.py` writes it. */
interface SiteFacts {
  /** Pyodide's folder, below the site's root. */
  pyodide: string;
  /** How much there is to download. */
  bytes: number;
  /** Pyodide's list of packages. */
  lock: object;
  /** The worker's scripts, below the release's folder. */
  scripts: string[];
  /** The name that the builder gave the site's storage. */
  storage: string | null;
  /** The id of the site's first pack of its own, or "". */
  firstPack: string;
}

/** What the page tells the worker. */
interface EngineSettings extends Pick<SiteFacts, "bytes" | "lock"> {
  /** The full address of Pyodide's folder. */
  pyodide: string;
  /** The name of the site's storage. */
  storage: string;
  /** The path of the site's root. */
  path: string;
  isIOS: boolean;
}

type ToWorker =
  | { kind: "start"; settings: EngineSettings }
  | { kind: "call"; id: number; name: string; request: string }
  | { kind: "cancel"; id: number };

type FromWorker =
  | { kind: "loading"; fraction: number }
  | { kind: "offline"; isOffline: boolean }
  | { kind: "ready" }
  | { kind: "failed"; reason: string }
  | { kind: "saving"; problem: string | null }
  | { kind: "saved" }
  | { kind: "line"; id: number; line: string }
  | { kind: "done"; id: number }
  | { kind: "crashed"; id: number };
