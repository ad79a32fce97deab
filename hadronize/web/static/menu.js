// What the views before a game share: the title, over a panel.

import { settingsButton } from "./dialogs.js";
import { h, range, svg } from "./dom.js";
import { hue, quark, rainbow } from "./quark.js";

/** @import {Child} from "./dom.js" */

/** @param {number} flavor */
function particle(flavor) {
  const turning = flavor % 2 ? 1 : -1;
  const spiral = range(60).map((step) => {
    const [angle, radius] = [turning * (step / 6 + 2 * flavor), 4 * 1.056 ** step + step / 3];
    return `${(radius * Math.cos(angle)).toFixed(1)},${(radius * Math.sin(angle)).toFixed(1)}`;
  });
  const track = svg("svg", { viewBox: "-125 -125 250 250" }, svg("polyline", { points: spiral.join(" ") }));
  return h(
    "div",
    { class: "particle", "--hue": hue(flavor), "--index": flavor },
    track,
    quark(flavor, "udsctb"[flavor]),
  );
}

const backdrop = h("div", { class: "backdrop", "aria-hidden": "true" }, range(6).map(particle));

/** @param {(Child | Child[])[]} content */
export function menu(...content) {
  const pitch = h("p", "pitch", "Every quark is a gamble. Score it, or steal it.");
  return h("div", "menu", backdrop, settingsButton(), h("h1", "logo", rainbow("HADRONIZE")), pitch, ...content);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export const panel = (title, ...content) => h("section", "panel", title && h("h2", "", title), ...content);
