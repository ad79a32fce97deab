// Each kind of picture has a script that draws it. A game without one is shown in its sentences.

import { BlackHole } from "./black-hole.js";
import { fill, h, paragraphs } from "./dom.js";
import { Dreidel } from "./dreidel.js";
import { Hadronize } from "./hadronize.js";

/** @import {Board, Picture, Rich, Seat} from "./types.js" */

/** @implements {Board} */
class Words {
  element = h("div", "board words");

  /** @param {{seats: {name: string, score: number, active: boolean}[], lines: Rich[], moves: {move: number, name: string}[]}} picture */
  draw({ seats, lines, moves }) {
    const most = Math.max(1, ...seats.map(({ score }) => score));
    const scored = seats.some(({ score }) => score);
    const rows = seats.map(({ name, score, active }) =>
      h(
        "li",
        active ? "active" : "",
        h("bdi", active ? "role-accent" : "role-name", name),
        scored && [h("progress", { max: most, value: score, "aria-hidden": "true" }), h("b", "", String(score))],
      ),
    );
    const buttons = moves.map(({ move, name }) =>
      h("button", { class: "button", "data-move": move, "data-direct": true }, name),
    );
    const caption = lines.length > 0 && h("div", "caption", paragraphs(lines));
    fill(this.element, h("ul", "scores", rows), caption, h("div", "buttons", buttons));
  }

  preview() {}

  animate() {}
}

/** @type {Record<string, new (picture: any, seats: Seat[]) => Board>} */
const KINDS = { hadronize: Hadronize, "black-hole": BlackHole, dreidel: Dreidel, words: Words };

/**
 * @param {Picture} picture
 * @param {Seat[]} seats
 */
export const makeBoard = (picture, seats) => new KINDS[picture.kind](picture, seats);
