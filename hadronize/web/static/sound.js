// Tones made on the spot, and a buzz.

import { settings } from "./stored.js";

// Each tune is semitones above middle C, and the seconds from one to the next.
/** @type {Record<string, [notes: number[], step: number]>} */
const TUNES = {
  turn: [[7, 14], 0.09],
  tick: [[19], 0.03],
  spin: [[12, 14, 16, 19], 0.05],
  drop: [[0], 0.1],
  steal: [[16, 12, 7, 4], 0.05],
  score: [[7, 12, 16, 19, 24], 0.06],
  card: [[9, 16], 0.07],
  block: [[-5, -11], 0.1],
  win: [[0, 4, 7, 12, 7, 12, 16, 24], 0.11],
  lose: [[7, 3, 0, -5], 0.2],
};

/** @type {AudioContext | undefined} */
let audio;
let touched = false;

// A browser allows no sound or buzz before the first tap or key.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    touched = true;
    if (settings.sound) (audio ??= new AudioContext()).resume();
  });
}

/** @param {string} name */
export function sound(name) {
  if (!settings.sound || audio?.state !== "running") return;
  const [notes, step] = TUNES[name];
  for (const [index, note] of notes.entries()) {
    const start = audio.currentTime + index * step;
    const end = start + 3.5 * step;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 261.6 * 2 ** (note / 12) });
    const level = new GainNode(audio, { gain: 0 });
    level.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(0.11, start + 0.008)
      .exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

export const canBuzz = "vibrate" in navigator;

export function buzz() {
  if (settings.buzz && canBuzz && touched) navigator.vibrate([40, 60, 40]);
}
