// A game's view. Scenes are shown in turn, each after its animation.

import { Bar } from "./bar.js";
import { makeBoard } from "./boards.js";
import { Chooser } from "./chooser.js";
import { manual, openDialog, openRules } from "./dialogs.js";
import { button, fill, h, paragraphs, plain, set } from "./dom.js";
import { celebrate, endingPanel } from "./ending.js";
import { wait } from "./motion.js";
import { announce } from "./notices.js";
import { buzz, sound } from "./sound.js";
import { settings } from "./stored.js";
import { asking, hands } from "./tray.js";

/** @import {Company, Ending, Rules, Scene, Send} from "./types.js" */

const PACE = /** @type {Record<string, number>} */ ({ slow: 2.3, normal: 1.35, fast: 0.6, instant: 0 });
const KEYS = /** @type {Record<string, "hint" | "undo" | "log" | "rules">} */ ({
  h: "hint",
  u: "undo",
  l: "log",
  "?": "rules",
});
const BEHIND = 12; // Scenes that may wait before they are hurried.

export class Table {
  /** @type {Scene[]} */
  #queue = [];
  #playing = false;
  #held = false;
  #closed = new AbortController();
  #hands = h("div", { class: "hands", role: "group", "aria-label": "Cards", tabindex: 0 });
  #question = h("div", { class: "question", role: "group", "aria-label": "A question" });
  #log = h("ol", "turns");
  #ending = h("div", { class: "ending", hidden: true });
  #shared = h("pre", "shared");

  /**
   * @param {Scene} first
   * @param {Rules} rules
   * @param {Send} send
   * @param {boolean} local
   */
  constructor(first, rules, send, local) {
    this.id = first.id;
    this.scene = first;
    this.send = send;
    this.local = local;
    this.board = makeBoard(first.board, first.seats);

    this.actions = {
      home: () => send({ type: "home" }),
      result: () => this.#showEnding(true),
      hint: () => this.#command("hint"),
      undo: () => this.#command("undo"),
      log: () => this.#openLog(),
      rules: () => openRules(rules, true),
    };
    this.bar = new Bar(first, local, this.actions);
    const log = h("section", { class: "log", "aria-label": "Turns", tabindex: 0 }, h("h2", "", "Turns"), this.#log);
    const arena = h("div", "arena", this.board.element, this.#question);
    this.element = h(
      "div",
      `table ${first.cards ? "with-cards" : ""}`,
      this.bar.element,
      arena,
      first.cards && this.#hands,
      log,
      this.#ending,
    );

    const { signal } = this.#closed;
    /** @param {HTMLElement | null} target */
    const preview = (target) =>
      this.board.preview(target && this.board.element.contains(target) ? Number(target.dataset.move) : null);
    this.chooser = new Chooser(this.element, { preview, play: (move) => this.#play(move) }, signal);
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  get over() {
    return (this.#queue.at(-1) ?? this.scene).ending !== null;
  }

  /** @param {Scene} scene */
  receive(scene) {
    this.#held = this.bar.hostLeft = false;
    this.#queue = [...(scene.played ? this.#queue : []), scene];
    if (!this.#playing) this.#playQueue();
  }

  /** @param {Company} company */
  seat({ players }) {
    this.bar.players = players;
    this.bar.draw(this.scene);
  }

  /** No move is taken until the next scene. */
  hold() {
    this.#held = true;
    this.chooser.close();
  }

  hostLeft() {
    this.bar.hostLeft = true;
    this.bar.draw(this.scene);
  }

  offerAgain() {
    if (!this.#playing) this.#offer(false);
  }

  /** @param {string[]} lines */
  share(lines) {
    fill(this.#shared, lines.join("\n"));
  }

  close() {
    this.#queue = [];
    this.#closed.abort();
    this.chooser.close();
  }

  async #playQueue() {
    this.#playing = true;
    this.chooser.close();
    for (let scene; (scene = this.#queue.shift()); ) {
      this.#ask(null);
      for (const beat of scene.beats) {
        const ms = 1000 * beat.seconds * PACE[settings.speed] * (this.#queue.length > BEHIND ? 0.4 : 1);
        if (!ms || document.hidden || this.#closed.signal.aborted) break;
        this.board.draw(beat.board);
        this.board.animate(beat, ms);
        await wait(ms);
      }
      if (!this.#closed.signal.aborted) this.#draw(scene);
    }
    this.#playing = false;
    if (!this.#closed.signal.aborted) this.#offer(true);
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const earlier = this.scene;
    this.scene = scene;
    this.board.draw(scene.board);
    fill(this.#hands, hands(scene));
    this.#ask(scene.question && asking(scene, scene.question));
    fill(this.#log, this.#turns());
    set(this.element, { "data-decision": scene.decision });
    this.bar.draw(this.scene);
    document.title = scene.moves.length ? `Your turn · ${scene.title}` : scene.title;

    const asked = this.element.querySelectorAll(scene.question ? ".question p" : ".caption p");
    announce(scene.told.map(plain));
    if (scene.moves.length) announce([...asked].map((line) => line.textContent ?? ""));
    if (scene.moves.length && (scene === earlier || scene.seat !== earlier.seat)) {
      sound("turn");
      buzz();
    }
    if (scene.ending && (scene === earlier || !earlier.ending)) this.#end(scene.ending);
  }

  /** @param {HTMLElement[] | null} question */
  #ask(question) {
    fill(this.#question, question);
    this.element.classList.toggle("asking", question !== null);
  }

  /** @param {boolean} fresh */
  #offer(fresh) {
    const { moves, keys, question } = this.scene;
    const within = question ? this.#question : this.element;
    const targets = [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-move]"))];
    this.chooser.offer(
      this.#held ? [] : targets.filter((each) => moves.includes(Number(each.dataset.move))),
      this.#held ? {} : keys,
      fresh && question !== null,
    );
  }

  /** @param {number} move */
  #play(move) {
    const { turn, decision, scene } = this.scene;
    this.send({ type: "move", turn, decision, scene, move });
  }

  /** @param {string} type */
  #command(type) {
    if (!this.#playing && this.scene.commands.includes(type)) this.send({ type, scene: this.scene.scene });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !this.element.isConnected ||
      document.querySelector("dialog[open]")
    )
      return;
    if (this.chooser.key(event)) return event.preventDefault();
    if (event.repeat) return;
    if (Object.hasOwn(KEYS, event.key)) this.actions[KEYS[event.key]]();
    else if (event.key === "Escape") this.#showEnding(false);
  }

  /** The latest first. */
  #turns() {
    return this.scene.log
      .map(({ turn, lines }) => h("li", "", h("span", "role-faint", String(turn)), h("div", "", paragraphs(lines))))
      .reverse();
  }

  #openLog() {
    const turns = this.scene.log.length ? h("ol", "turns", this.#turns()) : h("p", "", "Nobody has moved yet.");
    openDialog("The game so far", turns, this.scene.cards && [h("h3", "", "Cards"), ...manual(this.scene.zones)]);
  }

  /** @param {Ending} ending */
  #end(ending) {
    const buttons = h(
      "div",
      "buttons",
      this.scene.commands.includes("rematch") && button("Rematch", () => this.#command("rematch"), "primary"),
      this.local && [button("Review", () => this.send({ type: "review" })), button("New game", this.actions.home)],
      button("See the table", () => this.#showEnding(false)),
    );
    fill(this.#ending, endingPanel(ending, this.scene.seats, this.#shared, buttons));
    this.#showEnding(true);
    announce([ending.headline]);
    celebrate(ending);
  }

  /** @param {boolean} shown */
  #showEnding(shown) {
    this.#ending.hidden = !shown;
    for (const covered of this.element.querySelectorAll(".arena, .hands, .log"))
      covered.toggleAttribute("inert", shown);
    (shown ? this.#ending.querySelector("section") : this.bar.result)?.focus();
  }
}
