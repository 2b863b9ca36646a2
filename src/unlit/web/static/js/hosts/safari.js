// Safari erases a site's storage after seven days without a visit. An installed app is spared, but
// starts with storage of its own. A player is told each of these once, when it matters.

import { callQuietly } from "../api.js";
import { button } from "../dom.js";
import { notice } from "../notices.js";
import { address, go } from "../router.js";
import { forThisCopy } from "../storage.js";
import { isInstalled, isSafari } from "./apple.js";
import { RECORDS_CHANGED } from "./site.js";

const TOLD = "told of Safari's storage";

export function watchSafarisStorage() {
  if (isSafari) addEventListener(RECORDS_CHANGED, tellIfItMatters);
}

async function tellIfItMatters() {
  if (forThisCopy.read(TOLD)) return;
  const { sizes } = await callQuietly("records/totals", {});
  const hasFinishedARound = sizes.length > 0;
  if (isInstalled && !hasFinishedARound) {
    tell("Played in Safari before? This app has its own records. ", "Bring them");
  } else if (!isInstalled && hasFinishedARound) {
    tell("This browser erases your records after 7 days away. ", "Keep them");
  }
  if (isInstalled || hasFinishedARound) forThisCopy.write(TOLD, true);
}

/**
 * @param {string} words
 * @param {string} label of the button that leads to the Records page's advice
 */
function tell(words, label) {
  const showHow = () => {
    notice("safari", null);
    go(address("records", "advice"));
  };
  notice("safari", [words, button([label], showHow)]);
}
