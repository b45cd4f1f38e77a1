// Tones, and sentences read aloud for a child who cannot read. Both are off until someone turns them on.

import { settings } from './settings.js';
import { language } from './words.js';

/** Notes in hertz. */
const TUNES = { move: [330], capture: [392, 262], good: [523, 659, 784, 1047], bad: [247, 196] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets sound begin only during a touch or a key's press, and may stop it again while the screen is locked. */
export function wake() {
  if (!settings.value.sound) return;
  if (!audio) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(''));
  audio ??= new AudioContext();
  audio.resume();
}

addEventListener('pointerup', wake);
addEventListener('keyup', wake);

/** @param {keyof typeof TUNES} name */
export function chime(name) {
  if (!settings.value.sound || !audio) return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const [note, volume] = [new OscillatorNode(audio, { type: 'triangle', frequency }), new GainNode(audio)];
    const start = audio.currentTime + index * NOTE_SECONDS;
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}

/** @param {string} text */
export function speak(text) {
  if (!settings.value.sound || !audio || !('speechSynthesis' in window)) return;
  speechSynthesis.cancel();
  // Any other voice would send the text over the network.
  const voice = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language()));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
