// Sound effects, and reading messages aloud for a child who cannot read. Both are off by default.

import { language } from '../words.js';

/** The notes of each sound effect, in hertz. */
const TUNES = { move: [330], capture: [392, 262], good: [523, 659, 784, 1047], bad: [247, 196] };
const NOTE_SECONDS = 0.11;
/** Matches the joke voices and robotic voices that Apple's systems list before the normal voices. */
const NOVELTY_VOICE =
  /com\.apple\.(speech\.synthesis|eloquence)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** @type {AudioContext | undefined} */
let audio;
let isOn = false;
/**
 * Whether the user has touched the page or pressed a key since the sound was turned on. Speech needs such a gesture.
 */
let hasHadGesture = false;

/** @param {boolean} wanted */
export function setSound(wanted) {
  if (wanted === isOn) return;
  isOn = wanted;
  stopSpeech();
}

/**
 * Enables tones and speech. Browsers let audio start only during a user gesture, and may suspend it again when the
 * screen is locked. So this function runs on every touch and key press.
 */
export function unlockAudio() {
  if (!isOn) return;
  // Speaking an empty sentence during a user gesture makes the browser allow later speech. Not every event counts as a
  // gesture, so this is repeated until the `AudioContext` is running, which proves that one did.
  if (audio?.state !== 'running') window.speechSynthesis?.speak(new SpeechSynthesisUtterance(''));
  hasHadGesture = true;
  resumeAudio().catch(() => {
    // iOS can refuse to resume after an interruption, such as Siri or a visit to the home screen. The page then stays
    // silent, and tries a new `AudioContext` at the next gesture.
    audio?.close().catch(() => {});
    audio = undefined;
  });
}

async function resumeAudio() {
  audio ??= new AudioContext();
  await audio.resume();
}

// Browsers differ in which events count as a user gesture. On iOS, the end of a drag fires only `touchend`.
for (const type of ['pointerup', 'touchend', 'click', 'keyup']) addEventListener(type, unlockAudio);

/** Stops the sentence that is being read aloud. */
function stopSpeech() {
  window.speechSynthesis?.cancel();
}

/** @param {keyof typeof TUNES} name */
export function playTones(name) {
  if (!isOn || !audio) return;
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
  if (!isOn || !hasHadGesture || !('speechSynthesis' in window)) return;
  stopSpeech();
  const voice = chooseVoice(speechSynthesis.getVoices());
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** @param {SpeechSynthesisVoice[]} voices */
function chooseVoice(voices) {
  // Only local voices are used, since the others would send the text over the network.
  const local = voices.filter((voice) => voice.localService && voice.lang.startsWith(language()));
  const plain = local.filter((voice) => !NOVELTY_VOICE.test(voice.voiceURI));
  return plain.find((voice) => voice.default) ?? plain[0] ?? local[0];
}
