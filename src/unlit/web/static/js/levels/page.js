// The Levels page: the shelf of packs or, with a pack's id in the address, that pack's map.

import { call, engineReady, Latest, Refusal } from "../api.js";
import { byId, onClick, sentence, set } from "../dom.js";
import { notice } from "../notices.js";
import { delivered } from "../play/outbox.js";
import { preparedReply } from "../prepared.js";
import { address, go, onFragmentChange, replaceFragment } from "../router.js";
import { acceptPacks, showFault } from "./adding.js";
import { levelAddress, mapOf, shelfOf, tallyOf } from "./map.js";

/** Another window may be playing beside this one, and a level's wait runs out by itself. */
const REFRESH_MS = 5000;

const packInAddress = () => location.hash.slice(1);

/** @param {AbortSignal} signal */
export async function mount(signal) {
  const requests = new Latest(signal);
  let shown = "";
  let timer = 0;

  /** Resolves once there is something to see. While the engine loads, that is a newcomer's map. */
  async function refresh() {
    clearTimeout(timer);
    const request = requests.next();
    const pack = packInAddress();
    const guess = await (pack
      ? preparedReply("levels", { pack })
      : preparedReply("levels/shelf", {}));
    request.throwIfAborted();
    if (guess) showIfNew(guess, true);
    const answered = ask(request).then((reply) => {
      if (!document.hidden) timer = setTimeout(refresh, REFRESH_MS);
      showIfNew(reply, false);
    });
    if (!guess) await answered;
  }

  /** @type {typeof show} */
  function showIfNew(reply, isGuess) {
    const text = JSON.stringify([reply, isGuess]);
    if (text !== shown) keepingFocus(() => show(reply, isGuess));
    shown = text;
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  addEventListener("focus", refresh, { signal });
  onFragmentChange(async () => {
    const scrolledTo = history.state?.scrollY ?? 0;
    showFault("");
    await refresh();
    byId("levels-title").focus({ preventScroll: true });
    scrollTo(0, scrolledTo);
  }, signal);
  onClick("remove-pack", () => removePack(signal));
  acceptPacks(signal);
  await refresh();
}

/**
 * A link to a pack that is not here leads to the shelf.
 * @param {AbortSignal} signal
 * @returns {Promise<PackShelf | PackMap>}
 */
async function ask(signal) {
  // A level may have been won before the engine arrived.
  await Promise.all([engineReady(signal), delivered()]);
  if (packInAddress()) {
    try {
      return await call("levels", { pack: packInAddress() }, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showFault(sentence(error.message));
      replaceFragment("");
    }
  }
  return call("levels/shelf", {}, signal);
}

/**
 * @param {PackShelf | PackMap} reply
 * @param {boolean} isGuess whether it lacks the player's progress
 */
function show(reply, isGuess) {
  const pack = "pack" in reply ? reply.pack : null;
  notice("problem", reply.problem);
  byId("levels-title").textContent = pack?.title ?? "Levels";
  byId("pack-note").textContent = pack ? pack.note : "Start anywhere: every level is open.";
  byId("all-packs").hidden = !pack;
  byId("map-footer").hidden = !pack;
  byId("remove-pack").hidden = pack?.source !== "added";
  byId("drop").hidden = Boolean(pack);
  const tally = tallyOf("pack" in reply ? reply.pack : totalOf(reply.packs));
  byId("tally").textContent = isGuess ? `${tally}. Your progress is loading…` : tally;
  byId("levels").replaceChildren(...("pack" in reply ? mapOf(reply) : [shelfOf(reply.packs)]));
  set(byId("levels"), { "aria-busy": String(isGuess) });
  const { onward } = reply;
  const link = set(byId("continue"), { hidden: !onward });
  link.style.visibility = isGuess ? "hidden" : ""; // it keeps its room, so that no tile moves
  if (onward) {
    set(link, { href: levelAddress(onward.code, onward.pack) });
    link.textContent = `Play ${pack ? "" : `${onward.packTitle}, `}level ${onward.number}`;
  }
}

/** @param {PackSummary[]} packs */
function totalOf(packs) {
  const total = { count: 0, finished: 0, stars: 0, waiting: 0 };
  for (const pack of packs) {
    total.count += pack.count;
    total.finished += pack.finished;
    total.stars += pack.stars;
    total.waiting += pack.waiting;
  }
  return total;
}

/** @param {() => void} redraw */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (focused instanceof HTMLAnchorElement && !focused.isConnected) {
    const links = [...byId("levels").querySelectorAll("a")];
    links.find((link) => link.href === focused.href)?.focus({ preventScroll: true });
  }
}

/** @param {AbortSignal} signal */
async function removePack(signal) {
  if (!confirm("Remove this pack? Your results on its levels are kept.")) return;
  await call("levels/remove", { pack: packInAddress() }, signal);
  go(address("levels"));
}
