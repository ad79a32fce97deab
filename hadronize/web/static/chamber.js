// One player's cloud chamber: a column for each flavor, under their name and score.

import { fill, h, plain, range, rich, set } from "./dom.js";
import { move, SPRING } from "./motion.js";
import { Pile } from "./pile.js";
import { hue, quark } from "./quark.js";

/** @import {Picture} from "./hadronize.js" */
/** @import {Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Contents
 * @property {number} seat
 * @property {number[]} counts
 * @property {string} held
 * @property {number} score
 * @property {{flavor: number | null, joined: boolean}[]} pips
 * @property {boolean} threat
 * @property {string[]} cards
 * @property {Rich} lead
 * @property {{flavor: number, label: Rich, sentence: Rich, chance: number | null}[]} outcomes
 * @property {number | null} chance
 * @property {boolean} best
 */

const MOST_PIPS = 20;

export class Chamber {
  #said = h("span", "unseen");
  #tags = h("span", "tags");
  #track = h("span", "track");
  score = h("b", "score");

  /**
   * @param {Seat} seat
   * @param {number} key
   * @param {string[]} flavors
   */
  constructor({ seat, name, here }, key, flavors) {
    this.name = name;
    this.cells = flavors.map((word, flavor) => {
      const [pile, label] = [new Pile(() => quark(flavor, word[0]), 54, true), h("span", "label")];
      return { pile, label, element: h("span", { class: "cell", "--hue": hue(flavor) }, pile.element, label) };
    });
    this.head = h(
      "span",
      { class: "head", "aria-hidden": "true" },
      h("kbd", "", String(key)),
      h("bdi", here ? "role-accent" : "role-name", name),
      this.#tags,
      this.#track,
      this.score,
    );
    const cells = h(
      "span",
      { class: "cells", "aria-hidden": "true" },
      this.cells.map((cell) => cell.element),
    );
    this.element = h(
      "button",
      { class: "chamber", type: "button", "data-move": seat, "data-drop": true, "aria-disabled": "true" },
      this.#said,
      this.head,
      cells,
    );
    new ResizeObserver(() => this.#fit()).observe(this.head);
  }

  /**
   * @param {Contents} contents
   * @param {Picture} picture
   */
  draw({ seat, counts, held, score, pips, threat, cards, lead, outcomes, chance, best }, picture) {
    const lit = picture.settled === null ? picture.possible : [picture.settled];
    for (const [flavor, { element, pile, label }] of this.cells.entries()) {
      const outcome = outcomes.find((each) => each.flavor === flavor);
      set(element, {
        class: `cell ${lit.includes(flavor) ? "lit" : lit.length ? "dim" : ""}`,
        "--order": lit.indexOf(flavor),
      });
      pile.show(counts[flavor]);
      fill(
        label,
        outcome && rich(outcome.label),
        outcome?.chance != null && h("small", "", ` ${Math.round(100 * outcome.chance)}%`),
      );
    }

    const hint = chance === null ? "" : `${(100 * chance).toFixed(1)}%${best ? " best" : ""}`;
    fill(
      this.#tags,
      hint && h("span", `tag ${best ? "best" : ""}`, hint),
      threat && h("span", "role-bad", "can win next"),
      cards.map((card) => h("span", "tag role-gold card-name", card)),
      cards.length > 0 && h("span", "tag role-gold card-count", cards.length > 1 ? `${cards.length} cards` : "1 card"),
    );
    this.#drawScore(score, pips, picture.target);
    this.#fit();
    this.element.classList.toggle("active", seat === picture.active);
    this.element.classList.toggle("observer", seat === picture.observer);

    const ahead = outcomes.map(({ flavor, sentence }) => `${picture.flavors[flavor]}, ${plain(sentence)}`).join("; ");
    const said = [
      `${this.name}: score ${score}, holds ${held}`,
      cards.length && `Cards: ${cards.join(", ")}`,
      threat && "Can win next",
      ahead && `${plain(lead)}: ${ahead}`,
      hint,
    ];
    fill(this.#said, `${said.filter(Boolean).join(". ")}.`);
  }

  #fit() {
    for (const fit of ["named", "counted", "tight"]) {
      this.head.dataset.fit = fit;
      if (!this.#tags.firstChild || this.#tags.scrollWidth <= this.#tags.clientWidth) return;
    }
  }

  /**
   * @param {number} score
   * @param {Contents["pips"]} pips
   * @param {number} target
   */
  #drawScore(score, pips, target) {
    if (this.score.textContent && this.score.textContent !== String(score))
      move(this.score, { scale: [2, 1] }, { duration: 500, easing: SPRING });
    fill(this.score, String(score));
    if (target > MOST_PIPS)
      return fill(this.#track, h("i", { class: "gauge", "--share": Math.min(1, score / target) }));
    const drawn = range(target).map((index) => {
      const pip = pips[index];
      const color = pip && (pip.flavor === null ? "var(--text)" : hue(pip.flavor));
      return h("i", { class: `pip ${pip ? "won" : ""} ${pip?.joined ? "joined" : ""}`, "--hue": color });
    });
    fill(this.#track, drawn);
  }
}
