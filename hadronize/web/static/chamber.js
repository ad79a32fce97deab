// One player's cloud chamber: a column for each flavor, under their name and score.

import { fill, h, plain, range, rich, set } from "./dom.js";
import { commas, sentences, tr } from "./language.js";
import { animate, SPRING } from "./motion.js";
import { Pile } from "./pile.js";
import { hue, LETTERS, quark } from "./quark.js";
import { squeezedLine } from "./squeeze.js";

/** @import {Picture} from "./hadronize.js" */
/** @import {CardTag, Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Contents
 * @property {number} seat
 * @property {{count: number, worth?: number, big?: boolean, badges?: string[]}[]} piles
 * @property {string} held
 * @property {number} score
 * @property {{flavor: number | null, joined: boolean}[]} pips
 * @property {boolean} threat
 * @property {CardTag[]} cards
 * @property {CardTag[]} in_play
 * @property {string[]} badges
 * @property {Rich} lead
 * @property {{flavor: number, label: Rich, sentence: Rich, chance: number | null}[][]} outcomes By quark.
 * @property {{figure: string, best: boolean}[]} hints By quark, after a hint.
 */

const MOST_PIPS = 20;
export const PER_QUARK = 10; // A move is the observer's seat, plus this for each quark that is passed over.

/**
 * @param {CardTag} card
 * @param {string} kind
 */
const cardTag = ({ name, hue: color, symbol }, kind) =>
  h(
    "span",
    { class: `tag card-tag ${kind} role-hue-${color}`, "--hue": hue(color), title: name },
    symbol,
    h("span", "card-name", ` ${name}`),
  );

/** @param {string} figure */
const best = (figure) =>
  // Translators: a short tag on the best move. The figure is its chance to win, such as 62%.
  tr("{figure} best", { figure });

export class Chamber {
  #said = h("span", "unseen");
  #tags = h("span", "tags");
  #track = h("span", "track");
  score = h("b", "score");

  /**
   * @param {Seat} seat
   * @param {number} key
   */
  constructor({ seat, name, here }, key) {
    this.name = name;
    this.cells = [...LETTERS].map((letter, flavor) => {
      const [pile, foot] = [new Pile(() => quark(flavor, letter), 54, true), h("span", "label")];
      const marks = h("span", "marks");
      const element = h("span", { class: "cell", "--hue": hue(flavor) }, marks, pile.element, foot);
      return { pile, label: squeezedLine(foot), marks, element };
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
   * @param {number} inHand The index of the chosen quark in the beam.
   */
  draw({ seat, piles, held, score, pips, threat, cards, in_play, badges, lead, hints, ...more }, picture, inHand) {
    const lit = picture.settled === null ? (picture.beam[inHand] ?? []) : [picture.settled];
    const outcomes = more.outcomes[inHand] ?? [];
    set(this.element, { "data-move": picture.asking ? null : PER_QUARK * inHand + seat });
    for (const [flavor, { element, pile, label, marks }] of this.cells.entries()) {
      const outcome = outcomes.find((each) => each.flavor === flavor);
      const { count, worth, big, badges: own = [] } = piles[flavor];
      set(element, {
        class: `cell ${lit.includes(flavor) ? "lit" : lit.length && !big ? "dim" : ""} ${big ? "big" : ""}`,
        "--order": lit.indexOf(flavor),
        "data-move": null,
        "aria-disabled": null,
      });
      pile.show(count);
      // The worth stands under the pile, unless an outcome does. The mover's own outcome gives it anyway.
      // Translators: points, under a pile that is four letters wide.
      const points = Boolean(worth) && h("b", "worth", tr("{points}pt", { points: worth ?? 0 }));
      const pins = own.map((badge) =>
        h("b", { class: "badge", "data-short": `◆${badge.match(/\d+/) ?? ""}` }, h("span", "", badge)),
      );
      fill(marks, outcome && seat !== picture.active && points, pins);
      fill(
        label,
        !outcome && points,
        outcome && rich(outcome.label),
        outcome?.chance != null && h("small", "", ` ${Math.round(100 * outcome.chance)}%`),
      );
    }

    const hint = hints[inHand];
    fill(
      this.#tags,
      hint && h("span", `tag ${hint.best ? "best" : ""}`, hint.best ? best(hint.figure) : hint.figure),
      // Translators: a short tag after a player's name. They can win on their next turn.
      threat && h("span", "role-bad", tr("can win next")),
      badges.map((badge) => h("span", "tag badge", badge)),
      in_play.map((card) => cardTag(card, "in-play")),
      cards.map((card) => cardTag(card, "held")),
    );
    this.#drawScore(score, pips, picture.target);
    this.#fit();
    this.element.classList.toggle("active", seat === picture.active);
    this.element.classList.toggle("observer", seat === picture.observer);

    const ahead = outcomes.map(({ flavor, sentence }) => commas([picture.flavors[flavor], plain(sentence)])).join("; ");
    const said = [
      // Translators: for a screen reader. {quarks} is a list, such as "2 up, 1 charm", or "nothing".
      tr("{player}: score {score}, holds {quarks}.", { player: this.name, score, quarks: held }),
      cards.length && tr("Cards: {cards}.", { cards: commas(cards.map(({ name }) => name)) }),
      in_play.length && tr("In play: {cards}.", { cards: commas(in_play.map(({ name }) => name)) }),
      ...badges.map((badge) => `${badge}.`),
      ...piles.flatMap(({ badges = [] }, flavor) =>
        // Translators: for a screen reader. A mod has put this badge on the pile of that flavor.
        badges.map((badge) => tr("{badge}, on {flavor}.", { badge, flavor: picture.flavors[flavor] })),
      ),
      threat && tr("Can win next."),
      ahead && `${plain(lead)}: ${ahead}.`,
      hint && `${hint.best ? best(hint.figure) : hint.figure}.`,
    ];
    fill(this.#said, sentences(said));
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
      animate(this.score, { scale: [2, 1] }, { duration: 500, easing: SPRING });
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
