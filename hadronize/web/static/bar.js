// The bar over a table: the turn, who is awaited, and the tools.

import { settingsButton, soundButton } from "./dialogs.js";
import { button, fill, h, plain, rich, set } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import {Room, TableScene} from "./types.js" */

export class Bar {
  #turn = h("p");
  #status = h("p", { class: "status", role: "status" });
  #held = h("p", "held");
  #clock = h("p", { class: "clock", role: "timer", "aria-label": "Time for this move" });
  #ticking = 0;

  /**
   * @param {TableScene} first
   * @param {boolean} local
   * @param {Record<"back" | "result" | "skip" | "hint" | "undo" | "takeBack" | "log" | "rules" | "room", () => void>} actions
   */
  constructor(first, local, actions) {
    this.result = button("Result", actions.result, "result");
    this.skip = set(button("Skip to the result", actions.skip, "result"), { hidden: true });
    this.takeBack = set(button("Take back", actions.takeBack, "result"), {
      hidden: true,
      "aria-keyshortcuts": "Escape",
    });
    this.tools = {
      hint: iconButton("hint", "Hint (h)", actions.hint),
      undo: iconButton("undo", "Undo (u)", actions.undo),
    };
    this.element = h(
      "header",
      "bar",
      local && iconButton("back", "Leave the game, which is saved", actions.back),
      h("h1", "chip", first.title),
      h("div", "facts", this.#turn, this.#status, h("p", "goal", first.facts.join(" · ")), this.#held),
      this.#clock,
      this.result,
      this.skip,
      this.takeBack,
      local && Object.values(this.tools),
      !local && iconButton("room", "The room (m)", actions.room),
      iconButton("log", "The turns so far (l)", actions.log),
      iconButton("rules", "Rules (?)", actions.rules),
      soundButton,
      settingsButton(),
    );
  }

  /**
   * @param {Room | null} room
   * @param {number | null} due When the turn clock runs out.
   */
  drawRoom(room, due) {
    fill(this.#held, room?.held.length ? `A bot plays for ${room.held.join(", ")}.` : "");
    const tick = () => {
      clearTimeout(this.#ticking);
      const left = Math.max(0, (due ?? 0) - Date.now());
      const shown = new Date(1000 * Math.ceil(left / 1000));
      const hours = Math.floor(shown.getTime() / 3_600_000);
      const rest = shown.toISOString().slice(14, 19);
      fill(this.#clock, due !== null && (hours ? `${hours}:${rest}` : rest.replace(/^0/, "")));
      this.#clock.classList.toggle("role-bad", left <= 10_000);
      if (left && this.element.isConnected) this.#ticking = setTimeout(tick, left % 1000 || 1000);
    };
    tick();
  }

  /** @param {TableScene} scene */
  draw({ turn, who, status, commands, ending }) {
    fill(
      this.#turn,
      ending ? "Game over" : `Turn ${turn}`,
      !status && plain(who) && h("span", "who", " · ", rich(who)),
    );
    for (const [name, tool] of Object.entries(this.tools))
      tool.classList.toggle("barred", !commands.some((each) => each.name === name && !each.why_not));
    set(this.takeBack, { hidden: !commands.some(({ name }) => name === "take_back") });
    set(this.result, { hidden: !ending });
    // A screen reader would say the same words again.
    if (this.#status.textContent !== status) fill(this.#status, status);
  }
}
