// The table of Hadronize: the new quark over the chambers, and how a turn moves.

import { cardElement } from "./cards.js";
import { Chamber, PER_QUARK } from "./chamber.js";
import { fill, h, paragraphs, range, rich, set } from "./dom.js";
import { commas, tr } from "./language.js";
import { animate, burst, centerOf, fly, launch, shout, SPRING, translation } from "./motion.js";
import { hadron, hue, LETTERS, quark } from "./quark.js";
import { sound } from "./sound.js";
import { squeezedLine } from "./squeeze.js";

/** @import {Contents} from "./chamber.js" */
/** @import {Answer, Beat, Board, Face, Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Picture
 * @property {string[]} flavors
 * @property {number[][]} beam The flavors of each quark on offer.
 * @property {number} quark The index of the chosen quark in the beam.
 * @property {boolean} picking Whether a person here is to pick.
 * @property {boolean} asking
 * @property {Face[]} chain The card that is being played, after those that it answers.
 * @property {string[]} gain The points that a lasting card brings as it fires, and the turn's so far.
 * @property {number | null} settled
 * @property {number | null} active
 * @property {number | null} observer
 * @property {number} target
 * @property {Rich[]} caption
 * @property {Contents[]} chambers
 */

const MOST_FLYING = 9;

/** @param {string} word */
function flavorName(word) {
  const column = h("span");
  squeezedLine(column).append(word);
  return column;
}

/** One quark on offer. */
class Disc {
  letters = range(3).map((index) => h("i", { "--index": index }));
  wheel = h("span", "wheel", this.letters);
  element = h("span", { class: "disc", "data-drag": true }, this.wheel);

  /** @param {number[]} shown */
  draw(shown) {
    const colors = range(3).map((index) => [`--part-${index}`, shown.length ? hue(shown[index % shown.length]) : null]);
    set(this.element, { ...Object.fromEntries(colors), "data-parts": shown.length });
    this.letters.forEach((letter, index) => set(letter, { "data-letter": LETTERS[shown[index]] }));
  }
}

/** @implements {Board} */
export class Hadronize {
  #inHand = 0;
  /** @type {number | null} */
  #previewed = null;
  /** @type {Answer[]} */
  #answers = [];
  #chain = h("div", { class: "chain", "aria-hidden": "true" });
  #caption = h("div", "caption");
  #preview = h("div", { class: "preview", "aria-hidden": "true" });

  /**
   * @param {Picture} picture
   * @param {Seat[]} seats
   */
  constructor(picture, seats) {
    this.picture = picture;
    this.chambers = new Map(seats.map((each, index) => [each.seat, new Chamber(each, index + 1)]));
    // Sideways, the chambers may stand in two columns, each under the flavors' names.
    this.names = range(2).map(() => picture.flavors.map(flavorName));
    const names = this.names.map((row) => h("div", { class: "flavors", "aria-hidden": "true" }, row));
    this.discs = range(Math.max(1, picture.chambers[0].outcomes.length)).map(() => new Disc());
    this.halos = this.discs.map(({ element }, index, all) => {
      if (all.length === 1) return h("div", { class: "halo", "aria-hidden": "true" }, element);
      const take = () => this.#take(index);
      return h("button", { class: "halo", type: "button", onpointerdown: take, onclick: take }, element);
    });
    const beam = h("div", { class: "beam", "data-quarks": this.discs.length }, this.halos);
    const stage = h("div", "stage", beam, this.#caption, this.#preview, this.#chain);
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
    // The quark stays chosen when the same choice is drawn again.
    if (!picture.picking || String(picture.beam) !== String(this.picture.beam)) this.#inHand = picture.quark;
    [this.picture, this.#answers] = [picture, []];
    fill(this.#caption, paragraphs(picture.caption));
    fill(
      this.#chain,
      picture.chain.map((face) => cardElement(face)),
      picture.gain.length > 0 && h("p", "gain", h("b", "", picture.gain[0]), picture.gain[1]),
    );
    set(this.element, { "data-beat": null });
    this.#drawInHand();
  }

  #drawInHand() {
    const { flavors, beam, settled, chambers, picking } = this.picture;
    const shown = settled === null ? (beam[this.#inHand] ?? []) : [settled];
    for (const [index, disc] of this.discs.entries()) {
      const [own, isHeld] = [beam[index] ?? [], index === this.#inHand];
      disc.draw(isHeld ? shown : own);
      const label = tr("Quark {number}: {flavors}", {
        number: index + 1,
        flavors: commas(own.map((flavor) => flavors[flavor])),
      });
      if (this.discs.length > 1)
        set(this.halos[index], { "aria-pressed": String(isHeld), "aria-label": label, disabled: !picking });
    }
    for (const row of this.names)
      row.forEach((name, flavor) => set(name, { class: shown.includes(flavor) ? `role-hue-${flavor} lit` : "" }));
    for (const contents of chambers) this.#chamber(contents.seat).draw(contents, this.picture, this.#inHand);
  }

  get #disc() {
    return this.discs[this.#inHand];
  }

  /** @param {number} index */
  #take(index) {
    if (!this.picture.picking || index === this.#inHand) return;
    this.#inHand = index;
    this.#drawInHand();
    this.preview(this.#previewed);
    sound("tick");
  }

  /** @param {string} key */
  press(key) {
    const [step, count] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], this.discs.length];
    if (!step || count === 1 || !this.picture.picking) return false;
    this.#take((this.#inHand + step + count) % count);
    return true;
  }

  /** @param {number} move */
  adapt(move) {
    return this.picture.picking && move < PER_QUARK ? move + PER_QUARK * this.#inHand : move;
  }

  /** @param {Answer[]} answers */
  point(answers) {
    this.#answers = answers;
    for (const { element } of this.chambers.values()) set(element, { "aria-disabled": null });
    for (const { move, spot } of answers)
      for (const element of spot ? this.#at(spot) : []) set(element, { "data-move": move });
  }

  /** @param {import("./types.js").Spot} spot */
  #at({ seat, column }) {
    const chambers = seat === null ? [...this.chambers.values()] : [this.#chamber(seat)];
    return chambers.map((each) => (column === null ? each.element : each.cells[column].element));
  }

  /** @param {number | null} move The answer that is pointed at, here or among the buttons. */
  mark(move) {
    for (const each of this.element.querySelectorAll(".pointed")) each.classList.remove("pointed");
    const spot = this.#answers.find((each) => each.move === move)?.spot;
    for (const element of spot ? this.#at(spot) : []) element.classList.add("pointed");
  }

  /** @param {number | null} move */
  preview(move) {
    this.#previewed = move;
    const isPick = move !== null && !this.picture.asking;
    const chamber = this.picture.chambers.find((each) => isPick && each.seat === move % PER_QUARK);
    const rows = chamber?.outcomes[this.#inHand].map(({ flavor, sentence, chance }) => {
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
        animate(
          this.#disc.wheel,
          { transform: ["rotate(0turn)", `rotate(${Math.ceil(ms / 280)}turn)`] },
          { duration: ms, easing: "ease-in-out" },
        );
        return sound("spin");
      case "drop": {
        const { pile } = this.#chamber(event.seat).cells[event.flavor];
        fly(this.#quark(event.flavor, pile.size), centerOf(this.#disc.element), pile.point, ms, { track: color });
        burst(centerOf(this.#disc.element), color, this.#disc.element.offsetWidth * 0.8);
        return sound("drop");
      }
      case "steal":
        this.#tunnel(event.from_, event.to, event.flavor, event.count, ms);
        return sound("steal");
      case "fuse":
        this.#fuse(event.seat, event.flavor, event.count, event.title, ms);
        if (event.big) this.#celebrate(event.title, color, ms);
        return sound("score");
      case "bank": {
        const chamber = this.#chamber(event.seat);
        const [from, to] = [chamber.cells[event.flavor].pile.point, centerOf(chamber.score)];
        fly(this.#hadron(event.flavor, event.count, 14), from, to, ms, { track: color, bend: 0.12 });
        return burst(to, color, 30, ms);
      }
      case "card":
        this.#play(event.seat, event.card, ms);
        return sound("card");
      case "fire":
        for (const each of this.#chain.children)
          animate(each, { scale: [0.7, 1] }, { duration: 0.6 * ms, easing: SPRING });
        burst(centerOf(this.#chain), "var(--fill-2)", 80, ms);
        return sound("tick");
      case "block":
        animate(this.element, { translate: ["0", "-7px", "6px", "-4px", "2px", "0"] }, { duration: 350 });
        return sound("block");
      case "change":
        if (event.face) this.#deal(event.seat, event.face, ms);
        if (event.seat != null && event.flavor != null)
          burst(centerOf(this.#chamber(event.seat).cells[event.flavor].element), color, 40);
        return sound("tick");
      case "appear":
        return animate(this.discs[this.discs.length - 1].element, { scale: [0, 1] }, { duration: 450, easing: SPRING });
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
    return quark(flavor, LETTERS[flavor], size);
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
    formed.style.translate = translation(point);
    launch(
      formed,
      { scale: [1, 1.35, 1.3, 0.6], rotate: ["0turn", "0.8turn"] },
      { duration: ms, easing: "ease-in-out" },
    );
    burst(point, hue(flavor), 70, 0.6 * ms);
    shout(title, point, hue(flavor));
  }

  /**
   * @param {string} title
   * @param {string} color
   * @param {number} ms
   */
  #celebrate(title, color, ms) {
    const point = centerOf(this.element);
    for (const wave of range(3))
      burst(point, wave % 2 ? color : "var(--fill-2)", 120 + 70 * wave, (0.4 + 0.15 * wave) * ms);
    const points = h("b", "windfall", title.match(/\+\d+/)?.[0]);
    points.style.translate = translation(point);
    const options = { duration: ms, delay: 0.4 * ms };
    launch(points, { scale: [0.3, 1.1, 1, 1.2], opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.8] }, options);
    animate(this.element, { translate: ["0 0", "0 7px", "0 -5px", "0 2px", "0 0"] }, { ...options, duration: 350 });
  }

  /**
   * The last card of the chain comes from its player's hand, and lands on any that it answers.
   * @param {number} seat
   * @param {string} id
   * @param {number} ms
   */
  #play(seat, id, ms) {
    const card = this.#chain.lastElementChild;
    if (!card) return;
    const cards = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`.hands [data-seat="${seat}"]`));
    const held = [...cards].find((each) => each.dataset.card === id && each.offsetWidth && !each.style.opacity);
    const [from, to] = [held ?? this.#chamber(seat).head, card].map(centerOf);
    if (held) held.style.opacity = "0";
    const translate = [translation({ x: from.x - to.x, y: from.y - to.y }), "0px 0px"];
    animate(
      card,
      { translate, scale: [held ? 1 : 0.3, 1], rotate: ["-14deg", "0deg"] },
      { duration: 0.4 * ms, easing: "ease-out" },
    );
    if (card.previousElementSibling) burst(to, "var(--fill-2)", 90, 0.35 * ms);
  }

  /**
   * @param {number} seat
   * @param {Face} face
   * @param {number} ms
   */
  #deal(seat, face, ms) {
    const [from, to] = [this.#chain.parentElement ?? this.element, this.#chamber(seat).head].map((each) =>
      translation(centerOf(each)),
    );
    const frames = { translate: [from, from, to], scale: [0.6, 1, 0.3], opacity: [0, 1, 1, 0.3] };
    launch(cardElement(face), frames, { duration: ms, easing: "ease-in" });
  }
}
