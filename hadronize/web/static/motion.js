// Things that fly over the table. With reduced motion, none of this draws anything.

import { byId, h, range } from "./dom.js";
import { quark } from "./quark.js";
import { hasMotion } from "./stored.js";

/** @typedef {{x: number, y: number}} Point */

export const SPRING = "cubic-bezier(.3, 1.6, .5, 1)";

/** @param {number} ms */
export const wait = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {Element} element */
export function centerOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * A point as a value of `translate`. The style sheet does the centering, since a
 * `calc` with a percentage here would crash WebKitGTK, once it is animated.
 * @param {Point} point
 */
export const translation = ({ x, y }) => `${x}px ${y}px`;

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, options) {
  if (hasMotion()) element.animate(frames, options);
}

/**
 * Show an element over the page for as long as its animation lasts.
 * @param {HTMLElement} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} options
 */
export function launch(element, frames, options) {
  if (!hasMotion()) return;
  byId("air").append(element);
  element.animate(frames, { fill: "both", ...options }).onfinish = () => element.remove();
}

/**
 * Fly an element along an arc, leaving a track as a particle does in a cloud chamber.
 * @param {HTMLElement} element
 * @param {Point} from
 * @param {Point} to
 * @param {number} ms
 * @param {{bend?: number, delay?: number, track?: string}} options `track` is its color.
 */
export function fly(element, from, to, ms, { bend = 0.25, delay = 0, track } = {}) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const steps = Math.max(8, Math.min(26, Math.round(Math.hypot(across, down) / 12)));
  const path = range(steps + 1).map((step) => {
    const part = step / steps;
    const swing = 2 * bend * part * (1 - part);
    return { x: from.x + across * part + down * swing, y: from.y + down * part - across * swing };
  });
  launch(element, { translate: path.map(translation) }, { duration: ms, delay, easing: "cubic-bezier(.4, 0, .5, 1)" });
  for (const [step, point] of track ? path.entries() : []) {
    const dot = h("i", { class: "dot", "--hue": track });
    dot.style.translate = translation(point);
    launch(
      dot,
      { opacity: [0, 0.9, 0], offset: [0, 0.05] },
      { duration: 700, delay: delay + ms * (0.2 + (0.7 * step) / steps) },
    );
  }
}

/**
 * @param {Point} point
 * @param {string} color
 * @param {number} reach In pixels.
 * @param {number} delay
 */
export function burst(point, color, reach, delay = 0) {
  const ring = h("i", { class: "ring", "--hue": color, "--size": `${2 * reach}px` });
  const options = { duration: 550, delay, easing: "ease-out" };
  const opacity = [0, 1, 0.6, 0.3, 0.1, 0];
  ring.style.translate = translation(point);
  launch(ring, { scale: [0.2, 1], opacity }, options);
  for (const index of range(10)) {
    const [angle, far] = [0.63 * index + Math.random(), reach * (0.8 + Math.random() / 2)];
    const end = { x: point.x + far * Math.cos(angle), y: point.y + far * Math.sin(angle) };
    launch(
      h("i", { class: "dot", "--hue": color }),
      { translate: [translation(point), translation(end)], opacity },
      options,
    );
  }
}

/**
 * Words that rise from a point, and are kept within the screen's width.
 * @param {string} words
 * @param {Point} point
 * @param {string} color
 */
export function shout(words, point, color) {
  const element = byId("air").appendChild(h("b", { class: "shout", "--hue": color }, words));
  const margin = 4 + element.offsetWidth / 2;
  element.remove();
  const x = Math.max(margin, Math.min(innerWidth - margin, point.x));
  const frames = {
    translate: [48, 66, 74].map((rise) => translation({ x, y: point.y - rise })),
    opacity: [0, 1, 1, 1, 1, 0],
  };
  launch(element, frames, { duration: 1400 });
}

export function confetti() {
  for (const index of range(42)) {
    const from = { x: innerWidth * (index % 2), y: innerHeight * 0.85 };
    const [across, up] = [
      (index % 2 ? -1 : 1) * innerWidth * (0.1 + Math.random() * 0.7),
      innerHeight * (2 + Math.random() * 1.6),
    ];
    const path = range(17).map((step) => ({
      x: from.x + (across * step) / 16,
      y: from.y - (up * step * (1 - step / 14.5)) / 16,
    }));
    const element = quark(Math.floor(6 * Math.random()), "", 10 + Math.random() * 18);
    const frames = {
      translate: path.map(translation),
      rotate: ["0turn", `${Math.random() * 4 - 2}turn`],
      opacity: [0, ...range(14).fill(1), 0],
    };
    launch(element, frames, { duration: 2200 + Math.random() * 900, delay: index * 18 });
  }
}
