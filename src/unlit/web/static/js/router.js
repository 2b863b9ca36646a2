// Moves between pages inside one document, so that the engine never has to start again.
//
// A page called NAME is `pages/NAME.html`, `css/NAME.css` and `js/NAME/page.js`. That module
// exports `mount(signal)`, which resolves once the page has its content. The signal aborts when
// the page is left. The masthead's links say which pages there are.

import { announce, byId, element, fromTemplate, set } from "./dom.js";
import { notice } from "./notices.js";

/** Safari refuses more than 100 changes to the history in 10 seconds, so a scroll must settle. */
const SCROLL_SETTLES_MS = 150;

/** @type {Map<string, HTMLAnchorElement>} */
const pageLinks = new Map();
const fragmentChanges = new EventTarget();
let shownPage = "";
let visit = new AbortController();
let scrollTimer = 0;
/** @type {HTMLLinkElement | undefined} */
let shownStyles;

/**
 * The full address of a page, wherever the app is hosted.
 * @param {string} page
 * @param {string} [fragment] without its "#"
 */
export function address(page, fragment = "") {
  const link = pageLinks.get(page);
  if (!link) throw new Error(`there is no page called ${page}`);
  return fragment ? `${link.href}#${fragment}` : link.href;
}

/**
 * Does what a click on a link to this address does.
 * @param {string} to from `address`
 */
export function go(to) {
  const url = new URL(to);
  rememberScroll();
  if (url.href === location.href) history.replaceState(null, "");
  else history.pushState(null, "", url);
  if (url.hash && pageAt(url) === shownPage) fragmentChanges.dispatchEvent(new Event("change"));
  else show();
}

/**
 * Puts a page's state in its address, in place of what is there.
 * @param {string} fragment without its "#"
 */
export function replaceFragment(fragment) {
  if (location.hash.slice(1) === fragment) return;
  history.replaceState(history.state, "", address(shownPage, fragment));
}

/**
 * Puts a page's state in its address, so that Back returns to the state before.
 * @param {string} fragment without its "#"
 */
export function pushFragment(fragment) {
  if (location.hash.slice(1) === fragment) return;
  rememberScroll();
  history.pushState({ scrollY }, "", address(shownPage, fragment));
}

/**
 * Keeps a value with this entry of the history. It outlasts a reload, Back and Forward, while a
 * link to the same address starts without it.
 * @param {unknown} value
 */
export function remember(value) {
  history.replaceState({ ...history.state, page: value }, "");
}

/** What `remember` has kept with this entry of the history, if anything. */
export const remembered = () => history.state?.page;

/**
 * Listens for a change of address within the page: by Back, Forward, a link or the address bar.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function onFragmentChange(listener, signal) {
  fragmentChanges.addEventListener("change", listener, { signal });
}

export function startRouter() {
  pinAddresses();
  for (const link of byId("pages").querySelectorAll("a")) {
    pageLinks.set(link.dataset.page ?? "", link);
  }
  history.scrollRestoration = "manual"; // the browser would scroll before the content is there
  addEventListener("click", followLink);
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(rememberScroll, SCROLL_SETTLES_MS);
  });
  addEventListener("popstate", () => {
    clearTimeout(scrollTimer);
    if (pageAt(location) === shownPage) fragmentChanges.dispatchEvent(new Event("change"));
    else show();
  });
  show();
}

/** The frame's addresses are relative to where the document was loaded, which it will leave. */
function pinAddresses() {
  for (const link of document.querySelectorAll("link")) set(link, { href: link.href });
  // A host that was asked for the index by name, as itch.io is, may refuse a folder's address.
  const namesIndexes = location.pathname.endsWith("/index.html");
  for (const link of document.querySelectorAll("a")) {
    set(link, { href: namesIndexes ? link.href.replace(/\/?$/, "/index.html") : link.href });
  }
}

/**
 * A file host serves the page `levels` at `levels/` and at `levels/index.html`.
 * @param {URL | Location | HTMLAnchorElement} url
 */
const plainAddress = (url) => url.origin + url.pathname.replace(/\/(index(\.html)?)?$/, "");

/** @param {URL | Location | HTMLAnchorElement} url */
function pageAt(url) {
  for (const [page, link] of pageLinks) {
    if (plainAddress(link) === plainAddress(url)) return page;
  }
  return undefined;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
  const wantsOwnTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (wantsOwnTab || !pageAt(link)) return;
  event.preventDefault();
  go(link.href);
}

function rememberScroll() {
  clearTimeout(scrollTimer);
  history.replaceState({ ...history.state, scrollY }, "");
}

/** Shows the page that the address names. */
async function show() {
  const page = pageAt(location) ?? "play";
  const isFirst = !shownStyles;
  const rememberedScroll = history.state?.scrollY ?? 0;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  shownPage = page;

  byId("page").inert = true; // the page that was left stays in view while the next one loads
  const [module, styles] = await Promise.all([import(`./${page}/page.js`), loadStyles(page)]).catch(
    (error) => {
      if (!isFirst) location.reload(); // so that the browser says what is wrong, as on any site
      throw error;
    },
  );
  if (signal.aborted) return styles.remove();

  swapIn(page, styles);
  if (!isFirst) {
    byId("page").focus({ preventScroll: true });
    announce(document.title);
  }
  await module.mount(signal);
  const hasNotScrolled = scrollY === 0;
  if (!signal.aborted && hasNotScrolled) scrollTo(0, rememberedScroll);
}

/**
 * Loads a page's stylesheet without applying it.
 * @param {string} page
 * @returns {Promise<HTMLLinkElement>}
 */
function loadStyles(page) {
  const href = new URL(`../css/${page}.css`, import.meta.url).href;
  const link = element("link", { rel: "stylesheet", href, media: "not all" });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.addEventListener("load", () => resolve(link));
    link.addEventListener("error", () => reject(new Error(`${href} could not be loaded`)));
  });
}

/**
 * @param {string} page
 * @param {HTMLLinkElement} styles
 */
function swapIn(page, styles) {
  shownStyles?.remove();
  shownStyles = set(styles, { media: null });

  const content = fromTemplate(page);
  for (const link of content.querySelectorAll("a[data-page]")) {
    set(link, { href: address(link.getAttribute("data-page") ?? "") });
  }
  byId("page").replaceChildren(content);
  byId("page").inert = false;
  scrollTo(0, 0);

  for (const [name, link] of pageLinks) set(link, { "aria-current": name === page && "page" });
  document.title = `${pageLinks.get(page)?.textContent} · unlit`;
  notice("error", null);
  notice("problem", null);
}
