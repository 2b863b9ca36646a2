// Keeps the site for use offline, and offers a new release. It never changes under an open page.

import { button } from "../dom.js";
import { notice } from "../notices.js";
import { forThisCopy } from "../storage.js";
import { root } from "./place.js";

let hasStarted = false;

export async function keepOffline() {
  if (hasStarted) return;
  hasStarted = true;
  const registration = await register();
  if (!registration) return;
  dropEarlierAddress();

  const offerIfWaiting = () => {
    const isUpdate = registration.waiting && registration.active;
    if (isUpdate) offer(registration, "A new release of unlit is ready. ");
  };
  const watchInstall = () => {
    registration.installing?.addEventListener("statechange", offerIfWaiting);
  };
  offerIfWaiting();
  watchInstall();
  registration.addEventListener("updatefound", watchInstall);

  // The browser looks for a release when a document loads, but an installed app stays open.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

async function register() {
  try {
    return await navigator.serviceWorker.register(`${root}service-worker.js`);
  } catch {
    return null; // plain HTTP, or storage is refused: the site works, though not offline
  }
}

/** A site that has moved leaves behind the files that it stored, which are many megabytes. */
async function dropEarlierAddress() {
  const earlier = forThisCopy.read("stored at");
  forThisCopy.write("stored at", root.href);
  if (!earlier || earlier === root.href) return;
  const registration = await navigator.serviceWorker.getRegistration(earlier);
  if (registration?.scope === earlier) await registration?.unregister();
  for (const name of await caches.keys()) {
    if (name.startsWith(`unlit ${earlier} `)) await caches.delete(name);
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {string} words
 */
function offer(registration, words) {
  notice("update", [words, button(["Update"], () => takeUp(registration))]);
}

/** @param {ServiceWorkerRegistration} registration */
function takeUp(registration) {
  const release = registration.waiting;
  if (!release) return location.reload(); // it has taken over already
  release.addEventListener("statechange", () => {
    if (release.state === "activated") location.reload();
  });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isTakingOver }) => {
    if (!isTakingOver) offer(registration, "Close unlit's other tabs first. ");
  };
  release.postMessage("take over", [port2]);
}
