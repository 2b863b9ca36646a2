/** Written into the service worker by release.py: each file's checksum, or null for a document. */
declare const RELEASE: { name: string; files: Record<string, string | null> };

/** Not every browser has static routes. */
type Install = ExtendableEvent & { addRoutes?(rule: object): Promise<void> };

/** worker.py. */
interface PythonModule {
  prepare(): void;
  resume(): void;
  Worker(records: string, packs: string): PythonWorker;
}

interface PythonWorker {
  begin(id: number, name: string, request: string): void;
  step(id: number): string | undefined;
  close(id: number): void;
  reopen_records(): void;
  merge(file: unknown): void;
  add_extras(archive: unknown): void;
}

/** The part of Emscripten's file system that the records use. */
interface MemoryFiles {
  writeFile(path: string, contents: Uint8Array): void;
  lookupPath(path: string): { node: MemoryFile };
}

interface MemoryFile {
  contents: Uint8Array;
  usedBytes: number;
  stream_ops: {
    write(
      stream: unknown,
      buffer: unknown,
      offset: number,
      length: number,
      position: number,
      canOwn?: boolean,
    ): number;
  };
}

interface Pyodide {
  FS: MemoryFiles;
  toPy(value: unknown): unknown;
  pyimport(name: "gc"): { disable(): void };
  pyimport(name: string): PythonModule;
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}
