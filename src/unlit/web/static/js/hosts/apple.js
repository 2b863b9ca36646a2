// Apple's devices and its browser, which have faults and habits that no feature test can find.

/** Every browser there is WebKit. An iPad calls itself a Mac, but a Mac has no touch screen. */
export const isIOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** Other browsers on a Mac name Safari too, but give no version for it. */
export const isSafari = isIOS || /Macintosh.* Version\/.* Safari\//.test(navigator.userAgent);

/** An app on the Home Screen or in the Dock, whose storage is apart from the browser's. */
export const isInstalled = isSafari && "standalone" in navigator && navigator.standalone === true;

/** A page in a frame cannot be installed. */
export const canBeInstalled = isIOS && !isInstalled && window.top === window;
