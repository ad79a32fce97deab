// The bar over a table: the turn, who is awaited, and the tools.

import { settingsButton, soundButton } from "./dialogs.js";
import { button, fill, h, set } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import {Company, Scene} from "./types.js" */

export class Bar {
  /** @type {Company["players"]} */
  players = [];
  hostLeft = false;
  #turn = h("p");
  #status = h("p", { class: "status", role: "status" });

  /**
   * @param {Scene} first
   * @param {boolean} local
   * @param {Record<"home" | "result" | "hint" | "undo" | "log" | "rules", () => void>} actions
   */
  constructor(first, local, actions) {
    this.local = local;
    this.result = button("Result", actions.result, "result");
    this.hint = iconButton("hint", "Hint (h)", actions.hint);
    this.undo = iconButton("undo", "Undo (u)", actions.undo);
    this.element = h(
      "header",
      "bar",
      local && iconButton("back", "Leave the game, which is saved", actions.home),
      h("h1", "chip", first.title),
      h("div", "facts", this.#turn, this.#status, h("p", "goal", first.facts.join(" · "))),
      this.result,
      local && [this.hint, this.undo],
      iconButton("log", "The turns so far (l)", actions.log),
      iconButton("rules", "Rules (?)", actions.rules),
      soundButton,
      settingsButton(),
    );
  }

  /** @param {Scene} scene */
  draw({ turn, seats, seat, moves, commands, ending }) {
    fill(this.#turn, ending ? "Game over" : `Turn ${turn}`);
    set(this.hint, { disabled: !commands.includes("hint") });
    set(this.undo, { disabled: !commands.includes("undo") });
    set(this.result, { hidden: !ending });

    const name = seats.find((each) => each.seat === seat)?.name;
    const away = this.players.some((each) => each.name === name && each.status === "away");
    let words = moves.length || ending ? "" : `Waiting for ${name}${away ? " to come back" : ""}.`;
    if (ending && !this.local)
      words = this.hostLeft ? "The host has closed the table." : "The host can call a rematch.";
    if (!this.local && seats.every((each) => !each.here)) words = `Watching. ${words}`;
    // A screen reader would say the same words again.
    if (this.#status.textContent !== words) fill(this.#status, words);
    this.#status.classList.toggle("role-bad", away);
  }
}
