// A card's face, and the cards that are held.

import { h, rich, set, svg } from "./dom.js";
import { tr } from "./language.js";
import { hue } from "./quark.js";

/** @import {AtBoard, Card, Face} from "./types.js" */

// Translators: on a card, in place of the name of the player who holds it.
const YOURS = tr("card::yours");

/**
 * @param {string} path
 * @param {string} role The class that gives its color.
 */
export const cardPicture = (path, role) =>
  svg("svg", { class: role, viewBox: "0 0 90 60", "aria-hidden": "true" }, svg("path", { d: path }));

/**
 * A card that has a move is a button.
 * @param {Face} face
 * @param {{move?: number | null, key?: string, owner?: string}} [held]
 */
export function cardElement(face, { move = null, key = "", owner } = {}) {
  const { name, id, text, kind, lasting, hue: color, symbol, path } = face;
  const role = `role-hue-${color}`;
  const head = h(
    "span",
    "card-head",
    h("span", { class: "symbol", "aria-hidden": "true" }, symbol),
    h("b", role, name),
    h("bdi", owner === YOURS ? "role-accent" : "role-faint", owner ?? kind),
    move !== null && key && h("kbd", "", key),
  );
  const properties = { class: "card", "--hue": hue(color), "data-card": id, "data-move": move };
  // Translators: before the text of a card that stays in play.
  const stays = owner && lasting && h("span", "role-faint", tr("Lasting."), " ");
  const parts = [head, cardPicture(path, role), h("small", "", stays, rich(text))];
  return move === null ? h("div", properties, parts) : h("button", { ...properties, type: "button" }, parts);
}

export const handsElement = () => h("div", { class: "hands", role: "group", "aria-label": tr("Cards"), tabindex: 0 });

/** @param {AtBoard} scene */
export function hands(scene) {
  /** @param {Card} card */
  function draw({ face, seat, own, move, key }) {
    const alone = scene.seats.filter((each) => each.here).length === 1;
    const owner = own && alone ? YOURS : scene.seats.find((each) => each.seat === seat)?.name;
    const element = cardElement(face, { move: scene.question ? null : move, key, owner });
    element.classList.toggle("theirs", !own);
    return set(element, { "data-seat": seat });
  }
  return scene.cards?.length ? scene.cards.map(draw) : [h("p", "role-faint", tr("Nobody holds a card."))];
}
