// Words about the app as a whole. They have room of their own, and stay on the screen as it scrolls.
// Words about a field belong beside that field instead.

import { button, byId, element, sentence, set } from "./dom.js";

/** @typedef {string | (Node | string)[] | null} Content null takes the words away */

/** What each notice said when it was dismissed. @type {Map<string, string>} */
const dismissed = new Map();
/** Set while a page has places of its own for them. */
let findRoom = () => {};

/**
 * Shows a notice, in place of any other with this id. Once dismissed, it stays away until it has
 * something else to say. The id "error" is for a failed action, which is always news.
 * @param {string} id
 * @param {Content} content
 */
export function notice(id, content) {
  const node = document.getElementById(id) ?? makeNotice(id);
  if (!content) {
    node.hidden = true;
    dismissed.delete(id);
    return findRoom();
  }
  const words = element("p", {}, ...nodesOf(content));
  if (id !== "error" && dismissed.get(id) === words.textContent) return;
  // A screen reader reads out every change.
  if (!words.isEqualNode(node.firstChild)) node.firstChild?.replaceWith(words);
  if (node.hidden) byId("notices").append(node); // where they overlap, the newest is on top
  node.hidden = false;
  findRoom();
}

/**
 * Notices follow a page's content, unless the page has a better place for them.
 * @param {Element} after
 * @param {HTMLElement} spare words that give up their room while the screen has none below `after`
 * @param {AbortSignal} signal the page's
 */
export function placeNotices(after, spare, signal) {
  const notices = byId("notices");
  /** @param {DOMRect | null} room */
  const moveTo = (room) => {
    set(notices, { "data-in-spare-room": Boolean(room) });
    spare.style.visibility = room ? "hidden" : "";
    notices.style.inset = room ? `${room.top}px auto auto ${room.left}px` : "";
    notices.style.width = room ? `${room.width}px` : "";
  };
  findRoom = () => {
    moveTo(null);
    if (!notices.querySelector(".notice:not([hidden])")) return;
    const [own, room, last] = [notices, spare, after].map((node) => node.getBoundingClientRect());
    if (room.top < 0 || own.top < room.top || own.top >= last.bottom) return;
    moveTo(room);
    if (notices.offsetHeight > room.height + 1) moveTo(null);
  };
  after.after(notices);
  for (const type of ["scroll", "resize"]) addEventListener(type, findRoom, { signal });
  signal.addEventListener("abort", () => {
    findRoom = () => {};
    moveTo(null);
    byId("page").after(notices);
  });
}

/**
 * Says what the app is waiting for, in a slim line that leaves the masthead's links in reach.
 * @param {Content} content
 */
export function activity(content) {
  byId("activity").replaceChildren(...(content ? nodesOf(content) : []));
}

/** @param {NonNullable<Content>} content */
const nodesOf = (content) => (typeof content === "string" ? [sentence(content)] : content);

/** @param {string} id */
function makeNotice(id) {
  const node = element("div", { id, class: "notice", hidden: true }, element("p"));
  const dismiss = button([], () => {
    dismissed.set(id, node.firstChild?.textContent ?? "");
    node.hidden = true;
    findRoom();
  });
  node.append(set(dismiss, { class: "icon dismiss", "aria-label": "Dismiss" }));
  byId("notices").append(node);
  return node;
}
