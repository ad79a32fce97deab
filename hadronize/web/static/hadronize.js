// The table of Hadronize: the new quark over the chambers, and how a turn moves.

import { Chamber } from "./chamber.js";
import { fill, h, paragraphs, range, rich, set } from "./dom.js";
import { at, burst, fly, launch, middle, move, shout, SPRING } from "./motion.js";
import { hadron, hue, quark } from "./quark.js";
import { sound } from "./sound.js";
import { cardFace } from "./tray.js";

/** @import {Contents} from "./chamber.js" */
/** @import {Beat, Board, Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Picture
 * @property {string[]} flavors
 * @property {number[]} possible
 * @property {number | null} settled
 * @property {number | null} active
 * @property {number | null} observer
 * @property {number} target
 * @property {Rich[]} caption
 * @property {Contents[]} chambers
 */

const MOST_FLYING = 9;

/** @implements {Board} */
export class Hadronize {
  #letters = range(3).map((index) => h("i", { "--index": index }));
  #wheel = h("span", "wheel", this.#letters);
  #disc = h("span", { class: "disc", "data-drag": true }, this.#wheel);
  #caption = h("div", "caption");
  #preview = h("div", { class: "preview", "aria-hidden": "true" });

  /**
   * @param {Picture} picture
   * @param {Seat[]} seats
   */
  constructor(picture, seats) {
    this.picture = picture;
    this.chambers = new Map(seats.map((each, index) => [each.seat, new Chamber(each, index + 1, picture.flavors)]));
    // Sideways, the chambers may stand in two columns, each under the flavors' names.
    this.names = range(2).map(() => picture.flavors.map((word) => h("span", "", word)));
    const names = this.names.map((row) => h("div", { class: "flavors", "aria-hidden": "true" }, row));
    const stage = h(
      "div",
      "stage",
      h("div", { class: "halo", "aria-hidden": "true" }, this.#disc),
      this.#caption,
      this.#preview,
    );
    const chambers = h(
      "div",
      "chambers",
      names,
      [...this.chambers.values()].map((chamber) => chamber.element),
    );
    const properties = {
      class: `board hadronize ${seats.length > 3 ? "crowded" : ""}`,
      "--seats": seats.length,
      "--pairs": Math.ceil(seats.length / 2),
    };
    this.element = h("div", properties, stage, chambers);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { flavors, possible, settled } = (this.picture = picture);
    const shown = settled === null ? possible : [settled];
    const colors = Object.fromEntries(
      range(3).map((index) => [`--part-${index}`, shown.length ? hue(shown[index % shown.length]) : null]),
    );
    set(this.#disc, { ...colors, "data-parts": shown.length });
    this.#letters.forEach((letter, index) => set(letter, { "data-letter": flavors[shown[index]]?.[0] }));
    fill(this.#caption, paragraphs(picture.caption));
    for (const row of this.names)
      row.forEach((name, flavor) => set(name, { class: shown.includes(flavor) ? `role-hue-${flavor} lit` : "" }));
    for (const contents of picture.chambers) this.#chamber(contents.seat).draw(contents, picture);
    set(this.element, { "data-beat": null });
  }

  /** @param {number | null} seat */
  preview(seat) {
    const chamber = this.picture.chambers.find((each) => each.seat === seat);
    const rows = chamber?.outcomes.map(({ flavor, sentence, chance }) => {
      const told = h("span", "", rich(sentence), chance !== null && `: ${Math.round(100 * chance)}%`);
      return h("p", "outcome", h("b", `role-hue-${flavor}`, this.picture.flavors[flavor]), told);
    });
    fill(this.#preview, chamber && h("p", "lead", rich(chamber.lead), ":"), rows);
    this.element.classList.toggle("previewing", Boolean(chamber));
  }

  /**
   * @param {Beat} beat
   * @param {number} ms
   */
  animate({ kind, event }, ms) {
    set(this.element, { "data-beat": kind });
    const color = hue(event.flavor);
    switch (kind) {
      case "spin":
        move(
          this.#wheel,
          { transform: ["rotate(0turn)", `rotate(${Math.ceil(ms / 280)}turn)`] },
          { duration: ms, easing: "ease-in-out" },
        );
        return sound("spin");
      case "drop": {
        const { pile } = this.#chamber(event.seat).cells[event.flavor];
        fly(this.#quark(event.flavor, pile.size), middle(this.#disc), pile.point, ms, { track: color });
        burst(middle(this.#disc), color, this.#disc.offsetWidth * 0.8);
        return sound("drop");
      }
      case "steal":
        this.#tunnel(event.from_, event.to, event.flavor, event.count, ms);
        return sound("steal");
      case "fuse":
        this.#fuse(event.seat, event.flavor, event.count, event.title, ms);
        return sound("score");
      case "bank": {
        const chamber = this.#chamber(event.seat);
        const [from, to] = [chamber.cells[event.flavor].pile.point, middle(chamber.score)];
        fly(this.#hadron(event.flavor, event.count, 14), from, to, ms, { track: color, bend: 0.12 });
        return burst(to, color, 30, ms);
      }
      case "card":
        this.#reveal(event.seat, event.card, event.text, ms);
        return sound("card");
      case "block":
        move(this.element, { translate: ["0", "-7px", "6px", "-4px", "2px", "0"] }, { duration: 350 });
        return sound("block");
      case "change":
        if (event.seat != null && event.flavor != null)
          burst(middle(this.#chamber(event.seat).cells[event.flavor].element), color, 40);
        return sound("tick");
      case "appear":
        return move(this.#disc, { scale: [0, 1] }, { duration: 450, easing: SPRING });
    }
  }

  /** @param {number} seat */
  #chamber(seat) {
    return /** @type {Chamber} */ (this.chambers.get(seat));
  }

  /**
   * @param {number} flavor
   * @param {number} size
   */
  #quark(flavor, size) {
    return quark(flavor, this.picture.flavors[flavor][0], size);
  }

  /**
   * @param {number} victim
   * @param {number} thief
   * @param {number} flavor
   * @param {number} count
   * @param {number} ms
   */
  #tunnel(victim, thief, flavor, count, ms) {
    const [from, to] = [victim, thief].map((seat) => this.#chamber(seat).cells[flavor].pile);
    const flying = Math.min(count, MOST_FLYING);
    for (const index of range(flying)) {
      const options = {
        bend: (index % 2 ? -1 : 1) * (0.3 + 0.12 * index),
        delay: (0.3 * ms * index) / flying,
        track: index < 4 ? hue(flavor) : undefined,
      };
      fly(this.#quark(flavor, to.size), from.point, to.point, ms - options.delay, options);
    }
    burst(from.point, hue(flavor), 40);
  }

  /**
   * @param {number} flavor
   * @param {number} count
   * @param {number} size
   */
  #hadron(flavor, count, size) {
    const quarks = range(Math.min(count, MOST_FLYING)).map(() => this.#quark(flavor, size));
    return hadron(quarks, size, hue(flavor));
  }

  /**
   * @param {number} seat
   * @param {number} flavor
   * @param {number} count
   * @param {string} title
   * @param {number} ms
   */
  #fuse(seat, flavor, count, title, ms) {
    const { pile } = this.#chamber(seat).cells[flavor];
    const [point, formed] = [pile.point, this.#hadron(flavor, count, Math.max(22, pile.size))];
    formed.style.translate = at(point);
    launch(
      formed,
      { scale: [1, 1.35, 1.3, 0.6], rotate: ["0turn", "0.8turn"] },
      { duration: ms, easing: "ease-in-out" },
    );
    burst(point, hue(flavor), 70, 0.6 * ms);
    shout(title, point, hue(flavor));
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {Rich} text
   * @param {number} ms
   */
  #reveal(seat, name, text, ms) {
    const [from, to] = [this.#chamber(seat).element, this.element].map((each) => at(middle(each)));
    const frames = {
      translate: [from, to, to, to],
      scale: [0.3, 1.25, 1.25, 1.4],
      opacity: [0, 1, 1, 0],
      offset: [0, 0.15, 0.9],
    };
    launch(h("div", "card", cardFace(name, text)), frames, { duration: ms });
  }
}
