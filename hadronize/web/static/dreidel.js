// The dreidel, the pot and the purses.

import { fill, h, paragraphs, range, roleClass, set } from "./dom.js";
import { tr } from "./language.js";
import { animate, centerOf, fly, shout } from "./motion.js";
import { Pile } from "./pile.js";
import { sound } from "./sound.js";

/** @import {Beat, Board, Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Picture
 * @property {number | null} active
 * @property {Rich[]} caption
 * @property {{name: string, letter: string, meaning: string, role: string}[]} faces
 * @property {number} face
 * @property {number} pot
 * @property {{seat: number, gelt: number, out: boolean}[]} purses
 */

const GOLD = "var(--fill-2)";
const MOST_FLYING = 10;
const OUT = tr("of the game::out");

/** @param {number} [size] */
const coin = (size) => h("i", { class: "quark coin", "--hue": GOLD, "--size": size ? `${size}px` : null });

/** @param {string} name */
function purse(name) {
  const [pile, count] = [new Pile(coin, 34, false), h("b", "score")];
  return {
    pile,
    count,
    element: h("div", "purse", h("span", "head", h("bdi", "role-name", name), count), pile.element),
  };
}

/** @implements {Board} */
export class Dreidel {
  #caption = h("div", "caption");
  #pot = purse(tr("The pot"));

  /**
   * @param {Picture} picture
   * @param {Seat[]} seats
   */
  constructor({ faces }, seats) {
    this.purses = new Map(seats.map(({ seat, name }) => [seat, purse(name)]));
    const sides = faces.map(({ letter, role }, index) =>
      h("i", { class: "side", "data-letter": letter, "--hue": `var(--fill-${role.at(-1)})`, "--index": index }),
    );
    this.top = h("span", "top", sides);
    this.wobble = h("span", "wobble", this.top);
    this.legend = faces.map(({ name, letter, meaning, role }) =>
      h("li", "", h("b", roleClass(role), h("bdi", { lang: "he" }, letter), ` ${name}`), h("small", "", meaning)),
    );
    const spin = h(
      "button",
      {
        class: "spinner",
        type: "button",
        "aria-label": tr("verb::Spin"),
        "data-move": 0,
        "data-direct": true,
        "aria-disabled": "true",
      },
      this.wobble,
      h("span", "button primary", tr("verb::Spin")),
    );
    this.#pot.element.classList.add("pot");
    const purses = h(
      "div",
      { class: "purses", "--seats": seats.length },
      [...this.purses.values()].map((each) => each.element),
    );
    this.element = h(
      "div",
      "board dreidel",
      this.#caption,
      spin,
      this.#pot.element,
      h("ul", "legend", this.legend),
      purses,
    );
  }

  /** @param {Picture} picture */
  draw({ active, caption, face, pot, purses }) {
    fill(this.#caption, paragraphs(caption));
    set(this.top, { "--face": face });
    this.legend.forEach((each, index) => each.classList.toggle("up", index === face));
    this.#pot.pile.show(pot);
    fill(this.#pot.count, String(pot));
    for (const { seat, gelt, out } of purses) {
      const { pile, count, element } = this.#purse(seat);
      pile.show(gelt);
      fill(count, out ? OUT : String(gelt));
      set(element, { class: `purse ${seat === active ? "active" : ""} ${out ? "out" : ""}` });
    }
  }

  preview() {}

  /**
   * @param {Beat} beat
   * @param {number} ms
   */
  animate({ kind, event }, ms) {
    if (kind === "spun") {
      for (const each of this.legend) each.classList.remove("up");
      const turns = [5, 0].map((whole) => `rotateY(${whole - event.face / 4}turn)`);
      animate(this.top, { transform: turns }, { duration: ms, easing: "cubic-bezier(.2, .6, .4, 1)" });
      animate(this.wobble, { rotate: ["0deg", "3deg", "-4deg", "7deg", "-10deg", "12deg", "0deg"] }, { duration: ms });
      return sound("spin");
    }
    if (kind === "out") {
      shout(OUT, centerOf(this.#purse(event.seat).element), "var(--bad)");
      return sound("block");
    }
    for (const seat of event.seats ?? [event.seat]) {
      const ends = [this.#purse(seat).pile, this.#pot.pile];
      const [from, to] = (kind === "took" ? ends.reverse() : ends).map((pile) => pile.point);
      const flying = Math.min(event.gelt ?? 1, MOST_FLYING);
      for (const index of range(flying)) {
        const delay = (0.4 * ms * index) / flying;
        fly(coin(this.#pot.pile.size), from, to, ms - delay, {
          delay,
          bend: 0.3 - 0.08 * index,
          track: index ? undefined : GOLD,
        });
      }
    }
    sound(kind === "took" ? "score" : "drop");
  }

  /** @param {number} seat */
  #purse(seat) {
    return /** @type {ReturnType<typeof purse>} */ (this.purses.get(seat));
  }
}
