// The hands, or the question that is open.

import { h, plain, rich } from "./dom.js";

/** @import {Card, Question, Rich, TableScene} from "./types.js" */

/**
 * @param {string} name
 * @param {Rich} text
 * @param {string} owner
 * @param {string} key
 */
export function cardFace(name, text, owner = "", key = "") {
  return [
    h("span", "card-head", key && h("kbd", "", key), h("b", "role-gold", name), h("bdi", "role-faint", owner)),
    h("small", "", rich(text)),
  ];
}

/** @param {TableScene} scene */
export function hands(scene) {
  /** @param {Card} card */
  function draw({ seat, name, text, move, key }) {
    const owner = scene.seats.find((each) => each.seat === seat)?.name;
    if (move === null || scene.question) return h("div", "card", cardFace(name, text, owner));
    return h("button", { class: "card", type: "button", "data-move": move }, cardFace(name, text, owner, key));
  }
  return scene.cards?.length ? scene.cards.map(draw) : [h("p", "role-faint", "Nobody holds a card.")];
}

/**
 * @param {TableScene} scene
 * @param {Question} question
 */
export function asking(scene, { lead, text, options }) {
  const asked = scene.seats.find((each) => each.seat === scene.seat);
  const named = !scene.moves.length || scene.seats.filter((each) => each.here).length > 1;
  const words = h(
    "p",
    "",
    rich(lead),
    plain(lead) && " ",
    named && h("bdi", "role-accent", `${asked?.name}: `),
    h("b", "", rich(text)),
  );
  if (!scene.moves.length) return [words];

  const keys = Object.entries(scene.keys);
  const answers = options.map(({ move, label, text }) => {
    const key = keys.find(([, each]) => each === move)?.[0] ?? "";
    const properties = {
      class: plain(text) ? "card" : "button",
      type: "button",
      "data-move": move,
      "data-direct": true,
    };
    return h(
      "button",
      properties,
      plain(text) ? cardFace(plain(label), text, "", key) : [key && h("kbd", "", key), h("span", "", rich(label))],
    );
  });
  return [words, h("div", "answers", answers)];
}
