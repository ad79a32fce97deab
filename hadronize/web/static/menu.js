// What the views before a game share: the title, over a panel that may ask for a line of text.

import { settingsButton } from "./dialogs.js";
import { field, h, range, svg } from "./dom.js";
import { hue, LETTERS, quark, rainbow } from "./quark.js";
import { tr } from "./language.js";

/** @import {Child, Properties} from "./dom.js" */

// Each flavor's x, its y, and its y on a narrow screen.
const PLACES = ["13% 20% 2.5%", "80% 16% 3%", "21% 55% 200%", "79% 52% 200%", "10% 86% 92%", "90% 88% 88%"];

/** @param {number} flavor */
function particle(flavor) {
  const [x, y, edge] = PLACES[flavor].split(" ");
  const turning = flavor % 2 ? 1 : -1;
  const spiral = range(60).map((step) => {
    const [angle, radius] = [turning * (step / 6 + 2 * flavor), 4 * 1.056 ** step + step / 3];
    return `${(radius * Math.cos(angle)).toFixed(1)},${(radius * Math.sin(angle)).toFixed(1)}`;
  });
  const track = svg("svg", { viewBox: "-125 -125 250 250" }, svg("polyline", { points: spiral.join(" ") }));
  return h(
    "div",
    { class: "particle", "--hue": hue(flavor), "--x": x, "--y": y, "--edge": edge },
    track,
    quark(flavor, LETTERS[flavor]),
  );
}

const backdrop = h("div", { class: "backdrop", "aria-hidden": "true" }, range(6).map(particle));

/** @param {(Child | Child[])[]} content */
export function menu(...content) {
  const pitch = h("p", "pitch", tr("Every quark is a gamble. Score it, or steal it."));
  return h("div", "menu", backdrop, settingsButton(), h("h1", "logo", rainbow("HADRONIZE")), pitch, ...content);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export const panel = (title, ...content) => h("section", "panel", title && h("h2", "", title), ...content);

/** @param {string} words */
export const problemLine = (words) => words && h("p", { class: "problem", role: "alert" }, words);

/**
 * @param {string} label
 * @param {Properties} properties The input's.
 * @param {string} problem
 * @param {(answer: string) => void} onAnswer
 * @param {string} submit
 * @param {Child} [other] A second button.
 */
export function lineForm(label, properties, problem, onAnswer, submit, other) {
  const input = h("input", { maxlength: 200, autocomplete: "off", spellcheck: "false", ...properties });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    onAnswer(input.value.trim());
  }
  const buttons = h("div", "buttons", other, h("button", "button primary", submit));
  return h("form", { onsubmit }, field(label, input), problemLine(problem), buttons);
}
