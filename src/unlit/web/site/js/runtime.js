// Downloads Pyodide and starts it, with unlit imported.
//
// This leans on the insides of the pinned release: see `pyodide.ts`, `emscripten-settings.ts` and
// `snapshot.ts` in its source.

import { download, importScript, tell } from "./downloads.js";

const PYTHON_MODULE = "unlit.web.site.worker";
const LIBRARY_URL = new URL("start.zip", import.meta.url).href;
/** How long the WebAssembly may have the link to itself. */
const HEAD_START_MS = 3000;
/** Begins each instruction of wasm-gc. Pyodide's helpers have no other use for this byte. */
const WASM_GC_PREFIX = 0xfb;
const { compile, Module } = WebAssembly;

/**
 * @param {EngineSettings} settings
 * @param {import("./snapshot.js").Snapshot} snapshot
 */
export async function startPython(settings, snapshot) {
  overseeHelpers(settings.isIOS);
  const [parts, memory] = await Promise.all([fetchParts(settings), snapshot.read()]);
  if (memory) {
    try {
      const pyodide = await load(settings, parts, memory);
      const module = pyodide.pyimport(PYTHON_MODULE);
      module.resume();
      return { pyodide, module };
    } catch (error) {
      console.warn("The snapshot of the engine could not be loaded.", error);
    }
  }
  const pyodide = await load(settings, parts, null);
  pyodide.pyimport("gc").disable(); // until `prepare`, since imports leave little garbage
  const module = pyodide.pyimport(PYTHON_MODULE);
  module.prepare();
  snapshot.take(pyodide);
  return { pyodide, module };
}

/**
 * Pyodide compiles hundreds of tiny helper modules as it starts. Most are alike, and so are shared.
 *
 * Two of them use wasm-gc, which crashes the page on iOS (WebKit's bug 293113). Pyodide uses
 * JavaScript in their place if they do not compile, so there they are refused.
 * @param {boolean} isIOS
 */
function overseeHelpers(isIOS) {
  /** @type {Map<string, WebAssembly.Module>} */
  const compiled = new Map();

  /** @param {Uint8Array<ArrayBuffer>} code */
  function helper(code) {
    if (isIOS && code.includes(WASM_GC_PREFIX)) throw new WebAssembly.CompileError("not on iOS");
    const key = code.join();
    const module = compiled.get(key) ?? new Module(code);
    compiled.set(key, module);
    return module;
  }
  WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => helper(code) });
  WebAssembly.compile = async (/** @type {any} */ code) => helper(code);
}

/** @param {EngineSettings} settings */
async function fetchParts({ pyodide, bytes }) {
  /** @type {Map<string, number>} */
  const arrived = new Map();
  let percent = -1;

  /** @param {string} url */
  const withProgress = (url) =>
    download(url, (count) => {
      arrived.set(url, count);
      const fraction = [...arrived.values()].reduce((sum, part) => sum + part) / bytes;
      if (Math.floor(100 * fraction) === percent) return;
      percent = Math.floor(100 * fraction);
      tell({ kind: "loading", fraction });
    });

  /** @param {BufferSource} source */
  const compiled = (source) =>
    compile(source).catch((error) => {
      const isTooOld = error instanceof WebAssembly.CompileError;
      throw isTooOld ? new Error("this browser is too old to run it") : error;
    });

  // The WebAssembly comes first, so that it is being set up while the library arrives.
  const code = withProgress(`${pyodide}pyodide.asm.wasm`);
  const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  const library = Promise.race([code, headStart]).then(() => withProgress(LIBRARY_URL));
  library.catch(() => {}); // `load` reports it
  const [wasm, { loadPyodide }, { default: createModule }] = await Promise.all([
    code.then(compiled),
    importScript(`${pyodide}pyodide.js`),
    importScript(`${pyodide}pyodide.asm.js`),
  ]);
  return { wasm, library, loadPyodide, createModule };
}

/**
 * @param {EngineSettings} settings
 * @param {Awaited<ReturnType<typeof fetchParts>>} parts
 * @param {ArrayBuffer | null} memory a snapshot to start from
 * @returns {Promise<Pyodide>}
 */
function load({ pyodide, lock }, { wasm, library, loadPyodide, createModule }, memory) {
  /** @param {object} options Emscripten's */
  async function createPyodideModule(options) {
    const created = await createModule(options);
    // Pyodide would copy a snapshot into the memory as it first is, which may be too small.
    if (memory && memory.byteLength > created.HEAP8.length) created.growMemory(memory.byteLength);
    return created;
  }

  // Pyodide insists on fetching the library and the WebAssembly itself, with no progress and no
  // second try, and it waits for ever if the WebAssembly cannot be started.
  const fetchFromNetwork = self.fetch;
  return new Promise((resolve, reject) => {
    library.catch(reject);
    self.fetch = async (url, options) => {
      if (String(url) === LIBRARY_URL) return new Response(await library);
      return String(url).endsWith(".wasm") ? new Response() : fetchFromNetwork(url, options);
    };
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(wasm, imports);
      instance.catch(reject);
      return { module: wasm, instance: await instance };
    };
    const options = { indexURL: pyodide, stdLibURL: LIBRARY_URL, lockFileContents: lock };
    const start = memory ? { _loadSnapshot: memory } : { _makeSnapshot: true };
    loadPyodide({ ...options, ...start, createPyodideModule }).then(resolve, reject);
  }).finally(() => {
    self.fetch = fetchFromNetwork;
  });
}
