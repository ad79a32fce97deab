// Coming into a room: the code, the name, and the wait for the game.

import { openRules } from "./dialogs.js";
import { button, h } from "./dom.js";
import { lineForm, menu, panel } from "./menu.js";

/** @import {Company, Rules} from "./types.js" */

const STATUSES = /** @type {Record<string, string>} */ ({ away: "away", bot: "a bot plays" });

/** @param {string} problem */
export function codeView(problem) {
  const input = { required: true, pattern: " *[A-Za-z0-9]+ *", autocapitalize: "characters" };
  /** @param {string} code */
  const go = (code) => location.assign(location.pathname.replace(/[^/]*$/, code));
  return menu(panel("Join a table", lineForm("The room code that the host shows", input, problem, go, "Join")));
}

/**
 * @param {string} name
 * @param {string} problem
 * @param {(name: string) => void} sit
 * @param {() => void} watch
 */
export function nameView(name, problem, sit, watch) {
  const input = { required: true, value: name, autocomplete: "nickname" };
  return menu(panel("Join the table", lineForm("Your name", input, problem, sit, "Join", button("Just watch", watch))));
}

/**
 * @param {Company} company
 * @param {Rules | null} rules
 * @param {() => void} leave
 */
export function lobbyView(company, rules, leave) {
  const players = company.players.map(({ name, status }, index) =>
    h(
      "li",
      "",
      h("kbd", "", String(index + 1)),
      h("bdi", "role-name", name),
      h("span", "role-faint", STATUSES[status]),
    ),
  );
  return menu(
    panel(
      rules ? `At the ${rules.title} table` : "At the table",
      h("ul", "guests", players),
      company.spectators > 0 && h("p", "role-faint", `Watching: ${company.spectators}`),
      h("p", { class: "waiting", role: "status" }, "Waiting for the host to start."),
      h("div", "buttons", rules && button("How to play", () => openRules(rules, true)), button("Leave", leave)),
    ),
  );
}

/**
 * @param {string} words
 * @param {string} label
 * @param {() => void} act
 */
export const stoppedView = (words, label, act) =>
  menu(panel(words, h("div", "buttons", button(label, act, "primary"))));
