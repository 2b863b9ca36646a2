// Where this copy of unlit is, and the name under which the browser stores what belongs to it.

const described = document.querySelector('meta[name="engine"]')?.getAttribute("content");

/** What the static site says of itself, or null on the local server. @type {SiteFacts | null} */
export const site = described ? JSON.parse(described) : null;

/** The document's own address changes from page to page, but this file's does not. */
export const root = new URL("../../../", import.meta.url);

/** itch.io puts every upload of every game on one origin, each in a newly numbered folder. */
const isItchUpload = /^\/html\/\d+(-\d+)?\//.test(root.pathname);

/** Copies of unlit that share an origin are told apart by this. It is on users' devices. */
export const storageName =
  site?.storage ?? (site && isItchUpload ? `itch.io/${site.firstPack}` : root.pathname);
