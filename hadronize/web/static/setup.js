// The set-up form. Python says what it offers, and checks the answers.

import { button, checkbox, field, fill, h, select, set } from "./dom.js";
import { iconButton } from "./icons.js";
import { menu, panel } from "./menu.js";

/** @import {Answers, Home, Offer, Send, Setting} from "./types.js" */

export class Setup {
  #players = h("div", "players");
  #rules = h("div", "house-rules");
  #problem = h("p", { class: "problem", role: "alert" });
  #seed = h("input", { inputmode: "numeric", placeholder: "Any", autocomplete: "off", maxlength: 40 });
  #shuffle = false;

  /**
   * @param {Home} home
   * @param {Send} send
   */
  constructor(home, send) {
    this.home = home;
    this.send = send;
    const first = {
      game: home.games[0].name,
      players: [{ name: home.names[0], kind: "human" }],
      settings: {},
      mods: [],
    };
    /** @type {Answers} */
    this.answers = home.last ?? first;

    const saves = home.saves.map(({ name, table, progress }) => {
      const onclick = () => send({ type: "resume", name });
      return h(
        "li",
        "",
        h("button", { type: "button", class: "button save", onclick }, table, h("small", "role-faint", progress)),
      );
    });
    const form = h(
      "form",
      { novalidate: true, onsubmit: (event) => this.#start(event) },
      h(
        "fieldset",
        "games",
        h("legend", "unseen", "Game"),
        home.games.map((game) => this.#gameChoice(game)),
      ),
      h("fieldset", "", h("legend", "", "Players"), this.#players),
      h(
        "details",
        { open: this.answers.mods.length > 0 },
        h("summary", "", "House rules and seed"),
        this.#rules,
        checkbox("Shuffle the seats", false, (shuffle) => (this.#shuffle = shuffle)),
        field("Seed", this.#seed),
      ),
      this.#problem,
      h("div", "buttons", h("button", "button primary", "Start")),
    );
    this.element = menu(
      saves.length > 0 && panel("Go on with a game", h("ul", "saves", saves)),
      panel("New game", form),
    );
    this.#fitToGame();
  }

  /** @param {string} words */
  refuse(words) {
    fill(this.#problem, words).scrollIntoView({ block: "nearest" });
  }

  get #game() {
    return /** @type {Offer} */ (this.home.games.find((game) => game.name === this.answers.game));
  }

  /** @param {Offer} game */
  #gameChoice(game) {
    const onchange = () => {
      Object.assign(this.answers, { game: game.name, settings: {}, mods: [] });
      this.#fitToGame();
    };
    const radio = h("input", { type: "radio", name: "game", checked: game.name === this.answers.game, onchange });
    return h("label", "", radio, h("span", "", h("b", "", game.title), h("small", "", game.about)));
  }

  #fitToGame() {
    const game = this.#game;
    const players = (this.answers.players = this.answers.players.slice(0, game.most));
    for (const player of players) if (!game.kinds.some(({ kind }) => kind === player.kind)) player.kind = game.bot;
    while (players.length < game.least) this.#addPlayer();
    this.#drawPlayers();
    fill(
      this.#rules,
      game.mods.map((mod) => this.#modChoice(mod)),
      game.settings.map((each) => this.#setting(each)),
    );
  }

  #addPlayer() {
    const { players } = this.answers;
    const name = this.home.names.slice(1).find((each) => players.every((player) => player.name !== each));
    players.push({ name: name ?? "", kind: this.#game.bot });
  }

  #drawPlayers() {
    const [game, { players }] = [this.#game, this.answers];
    /** @param {() => void} edit */
    const redrawn = (edit) => () => {
      edit();
      this.#drawPlayers();
      [...this.#players.querySelectorAll("select")].at(-1)?.focus();
    };
    const rows = players.map((player, index) => {
      const who = `Player ${index + 1}`;
      const name = h("input", {
        value: player.name,
        maxlength: 200,
        spellcheck: "false",
        oninput: () => (player.name = name.value),
      });
      const kind = select(
        game.kinds.map(({ kind, label }) => [kind, label]),
        player.kind,
        (value) => (player.kind = value),
      );
      const remove = iconButton(
        "close",
        `Remove ${who.toLowerCase()}`,
        redrawn(() => players.splice(index, 1)),
      );
      return h(
        "div",
        "player",
        set(name, { "aria-label": `${who}'s name` }),
        set(kind, { "aria-label": `${who} is` }),
        players.length > game.least && remove,
      );
    });
    fill(
      this.#players,
      rows,
      players.length < game.most &&
        button(
          "Add a player",
          redrawn(() => this.#addPlayer()),
        ),
    );
  }

  /** @param {Offer["mods"][number]} mod */
  #modChoice(mod) {
    const chosen = this.answers.mods.includes(mod.name);
    const own = h(
      "div",
      { class: "own-settings", hidden: !chosen },
      mod.settings.map((each) => this.#setting(each)),
    );
    const box = checkbox([h("b", "", mod.name), h("small", "", mod.about)], chosen, (checked) => {
      this.answers.mods = [...this.answers.mods.filter((name) => name !== mod.name), ...(checked ? [mod.name] : [])];
      own.hidden = !checked;
    });
    return h("div", "", box, own);
  }

  /** @param {Setting} setting */
  #setting({ key, about, least, most, words, default: usual }) {
    const value = String(this.answers.settings[key] ?? usual);
    /** @param {string} typed */
    const keep = (typed) => (this.answers.settings[key] = typed);
    const control = words
      ? select(
          words.map((word) => [word, word]),
          value,
          keep,
        )
      : h("input", { type: "number", min: least, max: most, value, oninput: (event) => keep(event.target.value) });
    return field(about[0].toUpperCase() + about.slice(1), set(control, { name: key }));
  }

  /** @param {SubmitEvent} event */
  #start(event) {
    event.preventDefault();
    const { mods, settings } = this.answers;
    const inForce = [this.#game, ...this.#game.mods.filter((mod) => mods.includes(mod.name))].flatMap(
      (each) => each.settings,
    );
    const changed = inForce.filter((each) => String(settings[each.key] ?? each.default) !== String(each.default));
    const chosen = Object.fromEntries(changed.map(({ key }) => [key, settings[key]]));
    fill(this.#problem);
    this.send({ type: "new", ...this.answers, settings: chosen, seed: this.#seed.value, shuffle: this.#shuffle });
  }
}
