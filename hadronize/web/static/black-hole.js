// The triangle of Black Hole, and the tokens still to place.

import { fill, h, paragraphs, plain, rich, set } from "./dom.js";
import { commas, sentences, tr } from "./language.js";
import { animate, burst, centerOf, fly } from "./motion.js";
import { sound } from "./sound.js";

/** @import {Beat, Board, Rich, Seat} from "./types.js" */

/**
 * @typedef {object} Cell
 * @property {number} row
 * @property {number} column
 * @property {number[]} neighbors
 * @property {{seat: number, value: number} | null} token
 * @property {Rich} sums
 * @property {{figure: string, best: boolean} | null} hint
 * @property {Rich} preview
 */
/**
 * @typedef {object} Picture
 * @property {number | null} active
 * @property {number | null} token
 * @property {number | null} hole
 * @property {Rich[]} caption
 * @property {{seat: number, values: number[]}[]} hands
 * @property {Cell[]} cells
 */

/** @implements {Board} */
export class BlackHole {
  #next = h("div", { class: "next", "aria-hidden": "true" });
  #caption = h("div", "caption");
  #preview = h("p", { class: "around", "aria-hidden": "true" });
  #hands = h("div", "racks");

  /**
   * @param {Picture} picture
   * @param {Seat[]} seats
   */
  constructor(picture, seats) {
    this.picture = picture;
    this.seats = seats;
    this.cells = picture.cells.map(({ row, column }, index) =>
      h("button", {
        type: "button",
        "data-move": index,
        "data-number": index + 1,
        "data-drop": true,
        "aria-disabled": "true",
        "--row": row,
        "--column": column,
      }),
    );
    const stage = h("div", "stage", this.#next, h("div", "", this.#caption, this.#preview));
    this.element = h("div", "board black-hole", stage, h("div", "room", h("div", "triangle", this.cells)), this.#hands);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { active, token: next, hole, cells, hands } = (this.picture = picture);
    for (const [index, { token, sums, hint, preview }] of cells.entries()) {
      const fate =
        hole === null ? "" : index === hole ? "hole" : cells[hole].neighbors.includes(index) ? "swallowed" : "spared";
      const kind = hint?.best ? "advised" : fate;
      // For voice control, the label starts with what the cell shows.
      const cell =
        token || index === hole ? index + 1 : [hint?.figure, index + 1, plain(sums)].filter(Boolean).join(" ");
      const said = token
        ? tr("Cell {cell}: {player}'s {token}.", { cell, player: this.#seat(token.seat).name, token: token.value })
        : index === hole
          ? tr("Cell {cell}: the black hole.", { cell })
          : sentences([tr("Cell {cell}: empty.", { cell }), plain(preview)]);
      set(this.cells[index], { class: `spot ${kind}`, "aria-label": said });
      const figure = hint && h("small", hint.best ? "role-good" : "", hint.figure);
      const empty = index !== hole && h("span", "number", figure, ` ${index + 1} `, h("b", "", rich(sums)));
      fill(this.cells[index], token ? this.#token(token.seat, token.value) : empty);
    }
    fill(this.#next, active !== null && next !== null && set(this.#token(active, next), { "data-drag": true }));
    fill(this.#caption, paragraphs(picture.caption));
    const racks = (hole === null ? hands : []).map(({ seat, values }) => {
      // Translators: the numbered tokens that a player has yet to put on the board.
      const said = values.length ? tr("To place: {tokens}", { tokens: commas(values) }) : tr("To place: none");
      const tokens = h(
        "span",
        { role: "img", "aria-label": said },
        values.map((value) => this.#token(seat, value)),
      );
      return h(
        "div",
        `rack ${seat === active ? "active" : ""}`,
        h("bdi", `role-player-${this.#side(seat)}`, this.#seat(seat).name),
        tokens,
      );
    });
    fill(this.#hands, racks);
  }

  /** @param {number | null} chosen */
  preview(chosen) {
    const { cells, active, token } = this.picture;
    const cell = chosen === null ? null : cells[chosen];
    this.cells.forEach((each, index) => each.classList.toggle("near", cell?.neighbors.includes(index) ?? false));
    this.element.querySelector(".ghost")?.remove();
    if (chosen !== null && active !== null && token !== null)
      this.cells[chosen].append(this.#token(active, token, "ghost"));
    fill(this.#preview, cell && rich(cell.preview));
  }

  /**
   * @param {Beat} beat
   * @param {number} ms
   */
  animate({ kind, event }, ms) {
    if (kind === "place") {
      const [cell, color] = [this.cells[event.cell], `var(--side-${this.#side(event.seat)})`];
      const token = set(this.#token(event.seat, event.value), { "--size": `${cell.offsetWidth * 0.8}px` });
      fly(token, centerOf(this.#next), centerOf(cell), ms, { track: color });
      burst(centerOf(cell), color, cell.offsetWidth * 0.8, ms);
      fill(this.#next);
      sound("drop");
    } else if (this.picture.hole !== null) {
      this.#swallow(this.picture.hole, ms);
      sound("steal");
    }
  }

  /**
   * @param {number} hole
   * @param {number} ms
   */
  #swallow(hole, ms) {
    const center = centerOf(this.cells[hole]);
    animate(this.cells[hole], { scale: [0, 1.4, 1.4, 1] }, { duration: ms, easing: "ease-in-out" });
    for (const [order, index] of this.picture.cells[hole].neighbors.entries()) {
      const { x, y } = centerOf(this.cells[index]);
      const frames = {
        translate: ["0 0", `${center.x - x}px ${center.y - y}px`],
        scale: [1, 0],
        rotate: ["0turn", "1.5turn"],
      };
      animate(this.cells[index].children[0], frames, {
        duration: 0.5 * ms,
        delay: ms * (0.15 + 0.05 * order),
        easing: "ease-in",
        fill: "forwards",
      });
    }
  }

  /** @param {number} seat */
  #side(seat) {
    return this.seats.findIndex((each) => each.seat === seat);
  }

  /** @param {number} seat */
  #seat(seat) {
    return this.seats[this.#side(seat)];
  }

  /**
   * One side's tokens are square and the other's round, so that color is not the only signal.
   * @param {number} seat
   * @param {number} value
   */
  #token(seat, value, kind = "") {
    return h("i", {
      class: `quark token side-${this.#side(seat)} ${kind}`,
      "data-letter": value,
      "--hue": `var(--side-${this.#side(seat)})`,
    });
  }
}
