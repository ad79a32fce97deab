// A game's view. Scenes are shown in turn, each after its animation.

import { Bar } from "./bar.js";
import { blocks } from "./blocks.js";
import { makeBoard } from "./boards.js";
import { hands, handsElement } from "./cards.js";
import { Chooser } from "./chooser.js";
import { commandButton, send } from "./commands.js";
import { openDialog, openRules, openSettings, openSharing } from "./dialogs.js";
import { button, fill, h, paragraphs, plain, set } from "./dom.js";
import { celebrate, endingPanel } from "./ending.js";
import { sentences, tr } from "./language.js";
import { wait } from "./motion.js";
import { announce, toastAtPointer } from "./notices.js";
import { QuestionBox } from "./question.js";
import { shield } from "./shield.js";
import { buzz, sound } from "./sound.js";
import { settings } from "./stored.js";

/** @import {Ending, Link, Rules, TableScene} from "./types.js" */

const PACE = /** @type {Record<string, number>} */ ({ slow: 2.3, normal: 1.35, fast: 0.6, instant: 0 });
const TOOLS = ["hint", "undo", "take_back"]; // These commands have places of their own. The others are buttons.
const MOST_QUEUED = 12; // Scenes that may wait before they are hurried.

export class Table {
  /** @type {TableScene[]} */
  #queue = [];
  /** @type {TableScene} The last scene that came, which may still be in the queue. */
  #latest;
  #playing = false;
  #held = false;
  #skipping = false;
  #hasChimed = false; // Whether the seat that is to decide has had its sound.
  #isSudden = false; // Whether a question has come by itself, and not by going back to it.
  #closed = new AbortController();
  #hands = handsElement();
  #log = h("ol", "turns");
  #ending = h("div", { class: "ending", hidden: true });
  #told = h("div", { class: "exercise", role: "status" });

  /**
   * @param {TableScene} first
   * @param {Rules} rules
   * @param {Link} link
   * @param {boolean} local
   * @param {() => void} sit For a spectator who wants a seat.
   */
  constructor(first, rules, link, local, sit) {
    this.id = first.id;
    this.scene = this.#latest = first;
    this.link = link;
    this.local = local;
    this.sit = sit;
    this.board = makeBoard(first.board, first.seats);
    this.question = new QuestionBox(this.board);

    this.actions = {
      back: () => send(link, this.#latest, "back"),
      result: () => this.#showEnding(true),
      skip: () => (this.#skipping = true),
      hint: () => this.#command("hint"),
      undo: () => this.#command("undo"),
      takeBack: () => this.#command("take_back"),
      room: () => link.send({ type: "reply", command: "room" }),
      log: () => this.#openLog(),
      rules: () => openRules(rules, true),
    };
    this.bar = new Bar(first, local, this.actions);
    const log = h(
      "section",
      { class: "log", "aria-label": tr("Turns"), tabindex: 0 },
      h("h2", "", tr("Turns")),
      this.#log,
    );
    this.arena = h("div", { class: "arena", tabindex: -1 }, this.board.element, this.question.element, this.#told);
    this.element = h(
      "div",
      `table ${first.cards ? "with-cards" : ""}`,
      this.bar.element,
      this.arena,
      first.cards && this.#hands,
      log,
      this.#ending,
    );

    /** @param {string} key */
    const other = (key) => {
      if (key === "l" || (key === "c" && this.scene.cards)) this.actions.log();
      else if (key === "o") openSettings();
      else if (key === "t" && this.scene.ending) this.#showEnding(Boolean(this.#ending.hidden));
      else if (key === "?") this.actions.rules();
      else if (key === "k" && this.scene.ending) openSharing(this.scene.ending.links);
      else if (key === "Escape") this.#showEnding(false);
      else this.#latest.commands.filter((each) => each.key === key).forEach(({ name }) => this.#command(name));
    };
    const play = (/** @type {number} */ move) => send(link, this.scene, "choose", move);
    const preview = (/** @type {number | null} */ move) => this.question.preview(move);
    /** @param {string} key */
    const firstKey = (key) => {
      const back = key === "Escape" && !this.bar.takeBack.hidden;
      if (back) this.actions.takeBack();
      return back || this.question.press(key);
    };
    const listener = { play, other, preview, first: firstKey };
    this.chooser = new Chooser(this.element, this.board, listener, this.#closed.signal);
  }

  get over() {
    return this.#latest.ending !== null;
  }

  /** @param {TableScene} scene */
  receive(scene) {
    // A guest's scene comes again when someone leaves or returns, and must not disturb a finger on the board.
    const again = !this.local && scene !== this.#latest && scene.key === this.#latest.key;
    if (again && !this.#held) return this.#amend(scene);
    this.#queue = [...(this.#held ? [] : this.#queue), scene];
    [this.#latest, this.#held] = [scene, false];
    if (!this.#playing) this.#playQueue();
  }

  /** No move is taken until the next scene. */
  hold() {
    this.#held = true;
    this.chooser.close();
  }

  hostLeft() {
    if (this.over) this.#setStatus(tr("The host has closed the table."));
  }

  offerAgain() {
    if (!this.#playing) this.#offer(false);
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
      if (this.#skipping && this.#queue.length) continue;
      this.#drawQuestion(null);
      for (const beat of scene.beats) {
        const ms = 1000 * beat.seconds * PACE[settings.speed] * (this.#queue.length > MOST_QUEUED ? 0.4 : 1);
        if (!ms || this.#skipping || document.hidden || this.#closed.signal.aborted) break;
        this.board.draw(beat.board);
        this.board.animate(beat, ms);
        await wait(ms);
      }
      if (!this.#closed.signal.aborted) this.#draw(scene);
    }
    this.#playing = false;
    if (!this.#closed.signal.aborted) this.#offer(true);
  }

  /** @param {TableScene} scene */
  #draw(scene) {
    const earlier = this.scene;
    this.scene = scene;
    this.#isSudden = scene.question !== null && scene.decision >= earlier.decision;
    this.board.draw(scene.board);
    fill(this.#hands, hands(scene));
    this.#drawQuestion(scene);
    fill(
      this.#told,
      scene.exercise && h("h2", "role-accent", scene.exercise),
      paragraphs(scene.told),
      (scene.exercise || scene.curtain) && this.#buttons(),
    );
    fill(this.#log, this.#turns());
    set(this.element, { "data-decision": scene.decision });
    this.bar.draw(this.scene);
    // A guest cannot hurry the host, only what has already come.
    this.bar.skip.hidden = !scene.only_bots || scene.ending !== null || !(this.local || this.over);
    this.#skipping &&= !scene.ending;
    document.title = scene.moves.length ? tr("Your turn · {game}", { game: scene.title }) : scene.title;

    const asked = this.element.querySelectorAll(scene.question ? ".question .asked" : ".caption p");
    announce(scene.news.map(plain));
    if (scene.reply.length) toastAtPointer(sentences(scene.reply.map(plain)));
    if (this.#told.querySelector("button")) shield();
    this.#told.querySelector("button")?.focus();
    // Not its first answer, which a second Enter would give.
    if (scene.question && scene.moves.length) this.question.element.focus();
    if (scene.moves.length) announce([...asked].map((line) => line.textContent ?? ""));
    this.#hasChimed &&= scene.seat === earlier.seat;
    if (scene.moves.length && !this.#hasChimed) {
      this.#hasChimed = true;
      sound("turn");
      buzz();
    }
    if (scene.ending && (scene === earlier || !earlier.ending)) this.#end(scene.ending);
    if (scene.ending && !earlier.ending) celebrate(scene.ending);
  }

  /**
   * Who is awaited, or who runs the room, has changed.
   * @param {TableScene} scene
   */
  #amend({ status, commands }) {
    const isOther = JSON.stringify(commands) !== JSON.stringify(this.#latest.commands);
    this.#latest.commands = commands;
    this.#setStatus(status);
    if (isOther && this.scene.ending) this.#end(this.scene.ending);
  }

  /** @param {string} status */
  #setStatus(status) {
    this.#latest.status = status;
    this.bar.draw(this.scene);
  }

  #buttons() {
    const commands = this.scene.commands.filter(({ name }) => !TOOLS.includes(name));
    return commands.map((each, index) => commandButton(each, (name) => this.#command(name), index ? "" : "primary"));
  }

  /** @param {TableScene | null} scene */
  #drawQuestion(scene) {
    // The card or the answer that has the focus is about to go.
    if (document.activeElement?.matches(".question, .question *, .hands *")) this.arena.focus();
    if (scene) this.question.draw(scene);
    else this.question.clear();
    this.element.classList.toggle("asking", Boolean(scene?.question));
  }

  /** @param {boolean} fresh */
  #offer(fresh) {
    if (!this.#held) this.chooser.offer(this.element, this.scene, fresh && this.#isSudden);
  }

  /** @param {string} name */
  #command(name) {
    if (this.#playing) toastAtPointer(tr("Wait until this move has been shown."));
    else send(this.link, this.scene, name);
  }

  /** The log's turns, the latest first. */
  #turns() {
    return this.scene.log
      .map(({ turn, lines }) =>
        h("li", "", h("span", "role-faint", String(turn || "")), h("div", "", paragraphs(lines))),
      )
      .reverse();
  }

  #openLog() {
    const turns = this.scene.log.length ? h("ol", "turns", this.#turns()) : h("p", "", tr("Nobody has moved yet."));
    openDialog(tr("Log"), turns, this.scene.cards && [h("h3", "", tr("Cards")), ...blocks(this.scene.zones)]);
  }

  /** @param {Ending} ending */
  #end(ending) {
    const buttons = h(
      "div",
      "buttons",
      this.#buttons(),
      !this.local && !this.scene.seats.some(({ here }) => here) && button(tr("Take a seat"), this.sit),
      button(tr("verb::Share"), () => openSharing(ending.links)),
      this.local && button(tr("Menu"), this.actions.back),
      button(tr("See the table"), () => this.#showEnding(false)),
    );
    fill(this.#ending, endingPanel(ending, this.scene.seats, buttons));
    this.#showEnding(true);
    announce([ending.headline]);
  }

  /** @param {boolean} shown */
  #showEnding(shown) {
    if (this.#ending.hidden === shown) shield();
    this.#ending.hidden = !shown;
    for (const covered of this.element.querySelectorAll(".arena, .hands, .log"))
      covered.toggleAttribute("inert", shown);
    (shown ? this.#ending.querySelector("section") : this.bar.result)?.focus();
  }
}
