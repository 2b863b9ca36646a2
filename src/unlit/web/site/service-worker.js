// Keeps one whole release, so that the site works offline. The build puts RELEASE above this line.
//
// A new release is stored beside the old one, and only if every file arrives whole. It takes over
// when no page is open, or when the only open page asks it to.

const serviceWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = serviceWorker.registration.scope;
/** Several sites may share an origin, and so its caches. */
const CACHE_PREFIX = `unlit ${ROOT} `;
const CACHE = CACHE_PREFIX + RELEASE.name;

serviceWorker.addEventListener("install", (/** @type {Install} */ event) => {
  // A page has dozens of files, which come sooner where the browser can take them without us.
  event.addRoutes?.({ condition: { urlPattern: "release-*" }, source: { cacheName: CACHE } });
  event.waitUntil(storeRelease());
});
serviceWorker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
serviceWorker.addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));

serviceWorker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(ROOT)) return;
  const path = (url.origin + url.pathname).slice(ROOT.length).replace(/(^|\/)index\.html$/, "$1");
  if (Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(stored(path, event.request));
  } else if (Object.hasOwn(RELEASE.files, `${path}/`)) {
    event.respondWith(Response.redirect(`${ROOT}${path}/${url.search}`));
  }
});

async function storeRelease() {
  // Nothing is stored until all has arrived.
  const files = await Promise.all(Object.entries(RELEASE.files).map(fetchChecked));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ url, response }) => cache.put(url, unvarying(response))));
}

/**
 * With a host's `Vary`, a stored file would not answer a request whose headers differ.
 * @param {Response} response
 */
function unvarying(response) {
  const copy = new Response(response.body, response);
  copy.headers.delete("Vary");
  return copy;
}

/** @param {[string, string | null]} file its path and its checksum */
async function fetchChecked([path, integrity]) {
  const url = ROOT + path;
  // A first visit has just downloaded most of the files, so the host need only confirm them.
  const cache = serviceWorker.registration.active ? "reload" : "no-cache";
  if (!integrity) return { url, response: await fetchDocument(url, cache) };
  // Pyodide is most of the bytes, and its folder is named after its version.
  const kept = path.startsWith("pyodide-") && (await caches.match(url));
  return { url, response: kept || (await fetch(url, { integrity, cache })) };
}

/**
 * Hosts add scripts to documents, so one has no checksum. It names its release at its end instead.
 * @param {string} folder its address, which some hosts refuse
 * @param {RequestCache} cache
 */
async function fetchDocument(folder, cache) {
  const response = await fetch(`${folder}index.html`, { cache });
  const text = await response.text();
  if (!text.includes(RELEASE.name)) throw new Error(`${folder} is not of this release`);
  // Made anew, since a browser will not show a stored response that was redirected.
  return new Response(text, response);
}

async function dropOtherReleases() {
  // While a newer release is being stored, its cache must stay. The next takeover clears up.
  if (!serviceWorker.registration.installing) {
    for (const name of await caches.keys()) {
      if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
    }
  }
  await serviceWorker.clients.claim(); // so that the first visit can go offline too
}

/**
 * Another tab may be in mid-round, and needs the files of its own release.
 * @param {MessagePort} asker told whether this release is taking over
 */
async function takeOver(asker) {
  const tabs = await serviceWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = tabs.filter((tab) => tab.url.startsWith(ROOT)).length <= 1;
  asker.postMessage(isAlone);
  if (isAlone) await serviceWorker.skipWaiting();
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function stored(path, request) {
  const response = await caches.match(ROOT + path, { cacheName: CACHE });
  return response ?? fetch(request);
}
