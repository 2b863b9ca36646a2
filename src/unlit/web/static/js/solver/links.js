// What a link to the solver holds: a code as it is, or a file of tries.

const TRIES = "tries-";

/** In base 64, with only characters that no chat app takes for the end of a link. @param {string} text */
export function fragmentOf(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return TRIES + btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A damaged link is given as it is, to be refused like any other text. @param {string} fragment */
export function textOf(fragment) {
  if (!fragment.startsWith(TRIES)) return fragment;
  try {
    const bytes = atob(fragment.slice(TRIES.length).replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return fragment;
  }
}
