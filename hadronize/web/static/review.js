// A game, turn by turn, with each player's chance to win and a second try at each mistake.

import { bars, chart } from "./blocks.js";
import { makeBoard } from "./boards.js";
import { hands, handsElement } from "./cards.js";
import { Chooser } from "./chooser.js";
import { commandButton, send } from "./commands.js";
import { openSettings, openSharing, settingsButton } from "./dialogs.js";
import { fill, h, paragraphs, rich, set } from "./dom.js";
import { iconButton } from "./icons.js";
import { tr } from "./language.js";
import { QuestionBox } from "./question.js";

/** @import {Link, ReviewScene, SeatReview} from "./types.js" */

const LOOK_INTERVAL = 80; // Milliseconds between requests, so that a dragged slider stays within the limit on messages.

export class Review {
  /** @type {number | null} The position that is wanted, until its scene has come. */
  #wanted = null;
  #followed = ""; // The seat whose summary is drawn, and how far the coach had got.
  #drawn = "";
  #timer = 0;
  #closed = new AbortController();
  #lines = h("div", { class: "told", role: "status" });
  #chart = h("div", "scrubbed");
  #account = h("div", "account");
  #commands = h("div", "buttons");
  #where = h("p");
  #hands = handsElement();

  /**
   * @param {ReviewScene} first
   * @param {Link} link
   */
  constructor(first, link) {
    this.scene = first;
    this.link = link;
    this.board = makeBoard(first.board, first.seats);
    this.question = new QuestionBox(this.board);
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: first.decisions,
      "aria-label": tr("noun::Turn"),
      "data-focus": true,
      oninput: (event) => this.#look(+event.target.value),
    });
    this.tabs = first.seats.map(({ seat, name }) =>
      h("button", { type: "button", class: "button", onclick: () => this.#send("follow", seat) }, name),
    );
    /** @param {PointerEvent} event */
    const point = (event) => {
      const box = this.#chart.getBoundingClientRect();
      if (event.buttons) this.#look(Math.round(((event.x - box.x) / box.width) * first.decisions));
    };
    set(this.#chart, { onpointerdown: point, onpointermove: point });

    const steps = [
      iconButton("back", tr("The turn before"), () => this.#look(+this.slider.value - 1)),
      this.slider,
      iconButton("next", tr("The next turn"), () => this.#look(+this.slider.value + 1)),
    ];
    const bar = h(
      "header",
      "bar",
      iconButton("back", tr("Leave the review"), () => this.#send("back")),
      h("h1", "chip", tr("noun::Review")),
      h("div", "facts", this.#where, h("p", "goal", rich(first.verdict))),
      first.links.length > 0 && iconButton("share", `${tr("verb::Share")} (k)`, () => openSharing(first.links)),
      settingsButton(),
    );
    const timeline = h("section", "timeline", this.#lines, h("div", "steps-bar", steps), this.#commands);
    this.element = h(
      "div",
      `review ${first.cards ? "with-cards" : ""}`,
      h(
        "div",
        "moment",
        bar,
        h("div", "arena", this.board.element, this.question.element, first.cards && this.#hands),
        timeline,
      ),
      first.summary &&
        h("section", "chances", h("div", "tabs", h("h2", "", tr("Chance to win")), this.tabs), this.#chart),
      h("section", "findings", this.#account, h("p", "role-faint", first.note)),
    );
    /** @param {string} key */
    const other = (key) => {
      const name = key === "Escape" ? "back" : this.scene.commands.find((each) => each.key === key)?.name;
      if (name) this.#send(name);
      else if (key === "k" && first.links.length) openSharing(first.links);
      else if (key === "o") openSettings();
    };
    const play = (/** @type {number} */ move) => this.#send("choose", move);
    const preview = (/** @type {number | null} */ move) => this.question.preview(move);
    const firstKey = (/** @type {string} */ key) => this.question.press(key);
    this.chooser = new Chooser(
      this.element,
      this.board,
      { play, other, preview, first: firstKey },
      this.#closed.signal,
    );
    this.#commands.append(...first.commands.map((each) => commandButton(each, (name) => this.#send(name))));
  }

  /** @param {ReviewScene} scene */
  receive(scene) {
    const { played, summary } = (this.scene = scene);
    if (this.#wanted === played) this.#wanted = null;
    if (this.#wanted === null) this.#moveCursor(played);
    else this.#look(this.#wanted); // The request had the last scene's key, so it was ignored.
    // While the coach works, scenes keep coming, and must not disturb a finger on the board.
    const drawn = JSON.stringify([scene.key, scene.board, scene.moves]);
    if (drawn !== this.#drawn) this.#draw(scene);
    this.#drawn = drawn;
    // Translators: the coach is still weighing the game's moves.
    fill(this.#where, scene.where, scene.progress && h("span", "role-faint", " · ", tr("judging…")));
    fill(this.#lines, paragraphs(scene.lines));
    scene.commands.forEach(({ why_not }, index) => {
      const button = /** @type {HTMLElement} */ (this.#commands.children[index]);
      set(button, { title: why_not || null }).classList.toggle("barred", why_not !== "");
    });
    if (summary && summary.seat + scene.progress !== this.#followed) this.#follow(summary);
    this.#followed = summary ? summary.seat + scene.progress : "";
  }

  /** @param {ReviewScene} scene */
  #draw(scene) {
    this.board.draw(scene.board);
    fill(this.#hands, hands(scene));
    this.question.draw(scene);
    this.element.classList.toggle("asking", scene.question !== null);
    this.chooser.offer(this.element, scene, true);
  }

  hold() {
    this.#drawn = "";
    this.chooser.close();
  }

  close() {
    clearTimeout(this.#timer);
    this.#closed.abort();
  }

  /**
   * @param {string} command
   * @param {number} value
   */
  #send(command, value = this.scene.played) {
    clearTimeout(this.#timer);
    [this.#timer, this.#wanted] = [0, null];
    if (command === "next_mistake") this.#lines.scrollIntoView({ block: "end" });
    send(this.link, this.scene, command, value);
  }

  /** @param {number} played */
  #look(played) {
    this.chooser.close();
    this.#moveCursor((this.#wanted = Math.max(0, Math.min(this.scene.decisions, played))));
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      send(this.link, this.scene, "look", this.#wanted);
    }, LOOK_INTERVAL);
  }

  /** @param {number} played */
  #moveCursor(played) {
    this.slider.value = String(played);
    set(this.#chart, { "--cursor": played / this.scene.decisions });
  }

  /** @param {SeatReview} summary */
  #follow({ seat, lines, parts, mistakes, chart: chances }) {
    this.tabs.forEach((tab, index) => set(tab, { "aria-pressed": String(this.scene.seats[index].seat === seat) }));
    fill(this.#chart, chart({ ...chances, ticks: [] })); // The bar names the turn.
    const slips = mistakes.map(([played, line]) =>
      h(
        "button",
        { type: "button", class: "button", onclick: () => this.#send("next_mistake", played - 1) },
        h("span", "", rich(line)),
      ),
    );
    fill(this.#account, paragraphs(lines), bars(parts), h("div", "mistakes", slips));
  }
}
