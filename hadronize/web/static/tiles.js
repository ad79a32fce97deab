// A menu whose choices are tiles, under the map of a run.

import { blocks } from "./blocks.js";
import { cardPicture } from "./cards.js";
import { button, h, paragraphs, plain, rich } from "./dom.js";
import { sentences, tr } from "./language.js";
import { problemLine } from "./menu.js";
import { confetti } from "./motion.js";
import { hue } from "./quark.js";

/** @import {Menu, Stop, Tile} from "./types.js" */

const STEPS = /** @type {Record<string, number>} */ ({ ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 });
const STATES = /** @type {Record<string, string>} */ ({
  won: tr("table of a run::won"),
  here: tr("you are here"),
  ahead: tr("table of a run::ahead"),
});

/** @param {Stop} stop */
function stopElement({ label, state, is_boss, losses }) {
  const places = { target: label, state: STATES[state] };
  // Translators: a stop on the campaign's map. {target} is the score to reach, and {state} is won, you are here or ahead.
  const stop = is_boss ? tr("A boss to {target}, {state}.", places) : tr("A table to {target}, {state}.", places);
  const told = sentences([stop, losses && tr("Lives lost: {lives}.", { lives: losses })]);
  const shown = [h("i"), label, h("small", "role-bad", "×".repeat(losses))];
  return h("li", `${state} ${is_boss ? "boss" : ""}`, h("span", { role: "img", "aria-label": told }, shown));
}

/**
 * @param {Menu} scene
 * @param {(value: unknown) => void} choose
 * @param {HTMLElement | false} back
 */
export function tilesView(scene, choose, back) {
  /** @type {(tile: Tile, index: number) => HTMLElement} */
  function tileElement({ title, lines, hue: color, symbol, picture, foot }, index) {
    const role = `role-hue-${color}`;
    const properties = {
      type: "button",
      class: `tile ${scene.choices[index].why_not && "barred"}`,
      "--hue": hue(color),
      "--index": index,
      onclick: () => choose(index),
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        if (!Object.hasOwn(STEPS, event.key)) return;
        event.preventDefault();
        tiles.at((index + STEPS[event.key]) % tiles.length)?.focus();
      },
    };
    return h(
      "button",
      properties,
      cardPicture(picture, role),
      h("span", "tile-head", h("b", role, `${symbol} ${title}`), h("small", "role-faint", foot)),
      h(
        "span",
        "tile-lines",
        lines.filter(plain).map((line) => h("span", "", rich(line))),
      ),
    );
  }
  const tiles = scene.tiles.map(tileElement);
  const others = scene.choices
    .map(({ label }, index) => button(label, () => choose(index), index ? "" : "primary"))
    .slice(tiles.length);
  const [status, ...lead] = scene.lead;
  const isOver = tiles.length === 0;
  // Showing a view clears the animations, so the confetti waits until this one is shown.
  if (isOver && scene.route.every(({ state }) => state === "won")) queueMicrotask(confetti);
  return h(
    "div",
    "run",
    h("header", "", h("h1", "", tr("Campaign")), status && h("p", "", rich(status))),
    scene.route.length > 0 && h("ol", "route", scene.route.map(stopElement)),
    h("div", "run-lead", blocks(lead)),
    h("h2", { class: isOver ? "verdict-of-run" : "", tabindex: -1, "data-focus": true }, scene.question),
    problemLine(scene.problem),
    h("div", "tiles", tiles),
    plain(scene.foot) && paragraphs([scene.foot]),
    h("div", "buttons", back, others),
  );
}
