// Tones, and sentences read aloud for a child who cannot read. Both are off until someone turns them on.

import { language } from '../words.js';

/** Notes in hertz. */
const TUNES = { move: [330], capture: [392, 262], good: [523, 659, 784, 1047], bad: [247, 196] };
const NOTE_SECONDS = 0.11;
/** Apple's systems list joke voices and robotic ones before the others. */
const NOVELTY_VOICE =
  /com\.apple\.(speech\.synthesis|eloquence)|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** @type {AudioContext | undefined} */
let audio;
let isOn = false;

/** @param {boolean} wanted */
export function setSound(wanted) {
  if (wanted === isOn) return;
  isOn = wanted;
  stopSpeech();
}

/** A browser lets sound begin only during a touch or a key's press, and may stop it again while the screen is locked. */
export function unlockAudio() {
  if (!isOn) return;
  // An empty sentence unlocks speech. Tones start only on an event that counts, so they tell when one has come.
  if (audio?.state !== 'running') window.speechSynthesis?.speak(new SpeechSynthesisUtterance(''));
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers differ on which of these counts. On iOS the end of a drag is only a `touchend`.
for (const type of ['pointerup', 'touchend', 'click', 'keyup']) addEventListener(type, unlockAudio);

/** Ends the sentence that is being read. */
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
  if (!isOn || !audio || !('speechSynthesis' in window)) return;
  stopSpeech();
  const voice = chooseVoice(speechSynthesis.getVoices());
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** @param {SpeechSynthesisVoice[]} voices */
function chooseVoice(voices) {
  // Any other voice would send the text over the network.
  const local = voices.filter((voice) => voice.localService && voice.lang.startsWith(language()));
  const plain = local.filter((voice) => !NOVELTY_VOICE.test(voice.voiceURI));
  return plain.find((voice) => voice.default) ?? plain[0] ?? local[0];
}
