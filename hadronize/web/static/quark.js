import { h, range, set, svg } from "./dom.js";

/** The flavors' symbols, which are the same in every language. */
export const LETTERS = "udsctb";

/** @param {number} flavor */
export const hue = (flavor) => `var(--fill-${flavor})`;

/**
 * @param {number} flavor
 * @param {string} letter So that color is not the only signal.
 * @param {number} [size] In pixels.
 */
export const quark = (flavor, letter, size) =>
  h("i", { class: "quark", "data-letter": letter, "--hue": hue(flavor), "--size": size ? `${size}px` : null });

/**
 * Quarks in a ring, bound by gluons.
 * @param {HTMLElement[]} quarks
 * @param {number} size Of each quark, in pixels.
 * @param {string} glow
 */
export function hadron(quarks, size, glow) {
  const coil = range(145).map((step) => {
    const [angle, far] = [(step * Math.PI) / 72, 50 + 7 * Math.sin((step * Math.PI) / 4)];
    return `${(far * Math.cos(angle)).toFixed(1)},${(far * Math.sin(angle)).toFixed(1)}`;
  });
  const gluons = svg("svg", { viewBox: "-50 -50 100 100" }, svg("polyline", { points: coil.join(" ") }));
  const ring = quarks.map((each, index) => set(each, { "--turn": `${index / quarks.length}turn` }));
  return h(
    "span",
    { class: "hadron", "--radius": `${size * (0.45 + 0.16 * quarks.length)}px`, "--hue": glow },
    gluons,
    ring,
  );
}

/**
 * The words in the six colors.
 * @param {string} words In a script whose letters stand apart.
 */
export function rainbow(words) {
  const colored = [...words].map((letter, index) =>
    h("span", { class: `role-hue-${index % 6}`, "--index": index }, letter),
  );
  return [h("span", "unseen", words), h("span", { "aria-hidden": "true" }, colored)];
}
