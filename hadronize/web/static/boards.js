// Each kind of picture has a script that draws it. A game without one is shown in its sentences.

import { BlackHole } from "./black-hole.js";
import { fill, h, paragraphs } from "./dom.js";
import { Dreidel } from "./dreidel.js";
import { Hadronize } from "./hadronize.js";

/** @import {Board, Picture, Seat} from "./types.js" */

/** @implements {Board} */
class Words {
  element = h("div", "board words");

  /** @param {{lines: string[], moves: {move: number, name: string}[]}} picture */
  draw({ lines, moves }) {
    const buttons = moves.map(({ move, name }) =>
      h("button", { class: "button", "data-move": move, "data-direct": true }, name),
    );
    fill(this.element, h("div", "caption", paragraphs(lines)), h("div", "buttons", buttons));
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
