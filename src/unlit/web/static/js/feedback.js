// A soft sound and a tick of vibration for what happens in a game. One switch mutes both.

import { set } from "./dom.js";
import { forEveryCopy } from "./storage.js";

const MUTED = "muted";
const VOLUME = 0.09;
/** A note that starts at full volume clicks. */
const ATTACK_SECONDS = 0.006;
const SILENCE = 0.0001;

/** Notes in hertz, which start `gap` seconds apart and ring for `ring`; `buzz` in milliseconds. */
const CUES = {
  press: { notes: [523], gap: 0, ring: 0.12, buzz: [8] },
  undo: { notes: [392], gap: 0, ring: 0.12, buzz: [8] },
  refuse: { notes: [196, 175], gap: 0.08, ring: 0.12, buzz: [12, 50, 12] },
  win: { notes: [523, 659, 784, 1047], gap: 0.09, ring: 0.6, buzz: [15, 70, 15, 70, 40] },
};

/** @type {AudioContext | undefined} */
let audio;
let isMuted = false;

/** @param {keyof typeof CUES} name */
export function feedback(name) {
  // Browsers allow neither until the user has touched the page.
  if (isMuted || !navigator.userActivation.hasBeenActive) return;
  const { notes, gap, ring, buzz } = CUES[name];
  audio ??= new AudioContext();
  audio.resume(); // a phone suspends it whenever the page is out of sight
  for (const [index, pitch] of notes.entries()) playNote(audio, pitch, index * gap, ring);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(buzz);
}

/**
 * @param {AudioContext} audio
 * @param {number} pitch
 * @param {number} delay
 * @param {number} ring
 */
function playNote(audio, pitch, delay, ring) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "sine", frequency: pitch });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(VOLUME, start + ATTACK_SECONDS);
  loudness.gain.exponentialRampToValueAtTime(SILENCE, start + ring);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + ring);
}

/** @param {HTMLElement} control */
export function connectMute(control) {
  isMuted = forEveryCopy.read(MUTED) === true;
  set(control, { "aria-pressed": String(isMuted) });
  control.addEventListener("click", () => {
    isMuted = !isMuted;
    set(control, { "aria-pressed": String(isMuted) });
    feedback("press");
    forEveryCopy.write(MUTED, isMuted);
  });
}
