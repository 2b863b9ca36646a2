// Apple's devices and its browser, which have faults and habits that no feature test can find.

/** Every browser there is WebKit. An iPad calls itself a Mac, but a Mac has no touch screen. */
export const isIOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
