// A finished game, turn by turn, with each player's chance to win.

import { makeBoard } from "./boards.js";
import { settingsButton } from "./dialogs.js";
import { fill, h, paragraphs, rich, set, svg } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import {Account, Board, Position, Send, Summary} from "./types.js" */

const ASKING = 80; // Milliseconds between requests, so that a dragged slider stays within the limit on messages.

export class Review {
  /** @type {Board | null} */
  #board = null;
  #played = 0;
  #timer = 0;
  #arena = h("div", "arena");
  #lines = h("div", { class: "told", role: "status" });
  #chart = h("div", "chart");
  #account = h("div", "account");
  #where = h("b");

  /**
   * @param {Summary} summary
   * @param {Send} send
   * @param {() => void} back
   */
  constructor(summary, send, back) {
    this.summary = summary;
    this.send = send;
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: summary.turns,
      "aria-label": "Turn",
      oninput: (event) => this.#look(+event.target.value),
    });
    this.tabs = summary.players.map((_, index) =>
      h("button", { type: "button", class: "button", onclick: () => this.#follow(index) }, summary.seats[index].name),
    );
    /** @param {PointerEvent} event */
    const point = (event) => {
      const box = this.#chart.getBoundingClientRect();
      if (event.buttons) this.#look(Math.round(((event.x - box.x) / box.width) * summary.turns));
    };
    set(this.#chart, { onpointerdown: point, onpointermove: point });

    const steps = [
      iconButton("back", "The turn before", () => this.#look(this.#played - 1)),
      this.slider,
      iconButton("next", "The next turn", () => this.#look(this.#played + 1)),
    ];
    const coached = summary.players.length > 0;
    this.element = h(
      "div",
      "review",
      h(
        "header",
        "bar",
        iconButton("back", "Back to the result", back),
        h("h1", "chip", "Review"),
        h("div", "facts", h("p", "", rich(summary.verdict))),
        settingsButton(),
      ),
      h(
        "section",
        "timeline",
        coached && [h("div", "tabs", h("h2", "", "Chance to win"), this.tabs), this.#chart],
        h("div", "steps-bar", steps),
        this.#where,
        this.#lines,
      ),
      this.#arena,
      h("section", "findings", this.#account, h("p", "role-faint", summary.note)),
    );
    if (coached)
      this.#follow(
        Math.max(
          0,
          summary.seats.findIndex((each) => each.here),
        ),
      );
    this.#look(0);
  }

  /** @param {Position} position */
  receive({ played, board, lines }) {
    if (!this.#board) fill(this.#arena, (this.#board = makeBoard(board, this.summary.seats)).element);
    this.#board.draw(board);
    fill(this.#where, played < this.summary.turns ? `Turn ${played + 1} of ${this.summary.turns}` : "The end");
    fill(this.#lines, paragraphs(lines));
  }

  /** @param {number} played */
  #look(played) {
    this.#played = Math.max(0, Math.min(this.summary.turns, played));
    this.slider.value = String(this.#played);
    set(this.#chart, { "--cursor": this.#played / this.summary.turns });
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.send({ type: "look", played: this.#played });
    }, ASKING);
  }

  /** @param {number} index */
  #follow(index) {
    const { players, seats } = this.summary;
    const { lines, parts, mistakes } = players[index];
    this.tabs.forEach((tab, each) => tab.setAttribute("aria-pressed", String(each === index)));
    fill(this.#chart, this.#plot(players[index], seats[index].name));

    const widest = Math.max(50, ...Object.values(parts).map(Math.abs));
    const bars = Object.entries(parts).map(([label, part]) =>
      h(
        "li",
        { class: part < 0 ? "lost" : "", "--share": Math.abs(part) / widest },
        h("span", "", label),
        h("b", "", `${part > 0 ? "+" : ""}${part}%`),
        h("i"),
      ),
    );
    const slips = mistakes.map(({ played, line }) =>
      h("button", { type: "button", class: "button", onclick: () => this.#look(played) }, h("span", "", rich(line))),
    );
    fill(this.#account, paragraphs(lines), h("ul", "parts", bars), h("div", "mistakes", slips));
  }

  /**
   * @param {Account} followed
   * @param {string} name
   */
  #plot(followed, name) {
    const { players, turns } = this.summary;
    /** @param {Account} player */
    const points = ({ chances }) => chances.map((chance, played) => `${played},${(1 - chance).toFixed(3)}`).join(" ");
    const even = 1 - 1 / players.length;
    // One rival's line is only a mirror.
    const rivals = players.filter((each) => each !== followed && players.length > 2);
    const plot = svg(
      "svg",
      {
        viewBox: `0 0 ${turns} 1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `The chance to win of ${name}, turn by turn`,
      },
      svg("polygon", { class: "area", points: `0,1 ${points(followed)} ${turns},1` }),
      svg("line", { class: "even", x1: 0, x2: turns, y1: even, y2: even }),
      rivals.map((rival) => svg("polyline", { class: "rival", points: points(rival) })),
      svg("polyline", { class: "followed", points: points(followed) }),
    );
    const marks = followed.mistakes.map(({ played }) =>
      h("i", { class: "mark", "--x": played / turns, "--y": followed.chances[played] }),
    );
    return [plot, ...marks, h("small", "high", "100%"), h("small", "low", "0%")];
  }
}
