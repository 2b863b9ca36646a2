// Fetches the engine's files. While the network is down, it says so and keeps trying.

const RETRY_MS = 2000;
/** A script that arrives this often, and yet cannot be imported, is not the network's fault. */
const MOST_IMPORTS = 4;

/** @param {FromWorker} message */
export const tell = (message) => postMessage(message);

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress
 */
export async function download(url, onProgress = () => {}) {
  const stored = await fromCache(url);
  if (stored) {
    onProgress(stored.length);
    return stored;
  }
  for (;;) {
    try {
      return await downloadOnce(url, onProgress);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      tell({ kind: "offline", isOffline: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * What the service worker would answer, without the time that megabytes take to pass through it.
 * @param {string} url
 */
async function fromCache(url) {
  try {
    const response = await caches.match(url);
    return response && new Uint8Array(await response.arrayBuffer());
  } catch {
    return undefined; // plain HTTP, or storage is refused
  }
}

/**
 * A failed `import()` does not say why, so a download of the same file finds that out.
 * @param {string} url
 */
export async function importScript(url) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      // A browser remembers that an address has failed, so each attempt needs its own.
      return await import(attempt === 1 ? url : `${url}?attempt=${attempt}`);
    } catch (error) {
      if (!(error instanceof TypeError) || attempt === MOST_IMPORTS) throw error;
      await download(url);
    }
  }
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} onProgress
 */
async function downloadOnce(url, onProgress) {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`the site answered ${response.status} for ${url.split("/").at(-1)}`);
  }
  tell({ kind: "offline", isOffline: false });
  const reader = response.body.getReader();
  const chunks = [];
  let count = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    count += part.value.length;
    onProgress(count);
  }
  const whole = new Uint8Array(count);
  let position = 0;
  for (const chunk of chunks) {
    whole.set(chunk, position);
    position += chunk.length;
  }
  return whole;
}
