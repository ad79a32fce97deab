// The bar over a table: the turn, who is awaited, and the tools.

import { settingsButton, soundButton } from "./dialogs.js";
import { button, fill, h, plain, rich, set } from "./dom.js";
import { iconButton } from "./icons.js";
import { commas, tr } from "./language.js";

/** @import {Room, TableScene} from "./types.js" */

export class Bar {
  #turn = h("p");
  #status = h("p", { class: "status", role: "status" });
  #standIns = h("p", "stand-ins");
  #clock = h("p", { class: "clock", role: "timer", "aria-label": tr("Time for this move") });
  #ticking = 0;

  /**
   * @param {TableScene} first
   * @param {boolean} local
   * @param {Record<"back" | "result" | "skip" | "hint" | "undo" | "takeBack" | "log" | "rules" | "room", () => void>} actions
   */
  constructor(first, local, actions) {
    this.result = button(tr("Result"), actions.result, "result");
    this.skip = set(button(tr("Skip to the result"), actions.skip, "result"), { hidden: true });
    // Translators: a button that takes back the card or the answer that you have just chosen.
    this.takeBack = set(button(tr("Take back"), actions.takeBack, "result"), {
      hidden: true,
      "aria-keyshortcuts": "Escape",
    });
    this.tools = {
      hint: iconButton("hint", `${tr("Hint")} (h)`, actions.hint),
      undo: iconButton("undo", `${tr("Undo")} (u)`, actions.undo),
    };
    this.element = h(
      "header",
      "bar",
      local && iconButton("back", tr("Leave the game, which is saved"), actions.back),
      h("h1", "chip", first.title),
      h("div", "facts", this.#turn, this.#status, h("p", "goal", first.facts.join(" · ")), this.#standIns),
      this.#clock,
      this.result,
      this.skip,
      this.takeBack,
      local && Object.values(this.tools),
      !local && iconButton("room", `${tr("The room")} (m)`, actions.room),
      iconButton("log", `${tr("Log")} (l)`, actions.log),
      iconButton("rules", `${tr("Rules")} (?)`, actions.rules),
      soundButton,
      settingsButton(),
    );
  }

  /**
   * @param {Room | null} room
   * @param {number | null} due When the turn clock runs out.
   */
  drawRoom(room, due) {
    fill(this.#standIns, room?.held.length ? tr("A bot plays for {names}.", { names: commas(room.held) }) : "");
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
      ending ? tr("Game over") : tr("Turn {turn}", { turn }),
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
