// Coming into a room: the code, the name, and the wait for the game.

import { openRules } from "./dialogs.js";
import { button, h } from "./dom.js";
import { tr } from "./language.js";
import { lineForm, menu, panel } from "./menu.js";
import { shareBox } from "./sharing.js";

/** @import {Room, Rules} from "./types.js" */

/**
 * A code may be typed in any case, with a dash in it, or be taken with the full stop after it.
 * @param {string} typed
 */
export const cleanCode = (typed) =>
  typed
    .replace(/%[0-9a-f]{2}/gi, "")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "");

/** The folder that the rooms are in, whatever a proxy has put before it. */
export const base = location.pathname.replace(document.body.dataset.server ? /[^/]*$/ : /[^/]+\/*$/, "");

/**
 * @param {string} problem
 * @param {string} label
 */
export function codeForm(problem, label = tr("The room's code")) {
  /** @param {string} typed */
  const go = (typed) => location.assign(base + cleanCode(typed.split("#")[0].split("/").findLast(Boolean) ?? ""));
  const input = { required: true, pattern: ".*[A-Za-z0-9].*", autocapitalize: "characters" };
  return lineForm(label, input, problem, go, tr("Join"));
}

/** @param {string} problem */
export const codeView = (problem) => menu(panel(tr("Join a table"), codeForm(problem)));

/**
 * @param {string} name
 * @param {string} problem
 * @param {(name: string) => void} sit
 * @param {() => void} watch
 */
export function nameView(name, problem, sit, watch) {
  const input = { value: name, autocomplete: "nickname" };
  return menu(
    panel(
      tr("Join the table"),
      lineForm(tr("Your name"), input, problem, sit, tr("Join"), button(tr("Just watch"), watch)),
    ),
  );
}

/**
 * @param {Room} room
 * @param {Rules | null} rules
 * @param {Record<"start" | "menu" | "sit" | "leave", () => void>} actions
 */
export function lobbyView(room, rules, actions) {
  const seats = room.seats.map(({ name, note }, index) =>
    h("li", "", h("kbd", "", String(index + 1)), h("bdi", "role-name", name), h("span", "role-faint", note)),
  );
  return menu(
    panel(
      tr("At the {game} table", { game: room.title }),
      h("p", "role-faint", room.facts),
      h("ul", "guests", seats),
      room.is_owner && [h("p", "", tr("Send this link to your friends:")), shareBox(room.link)],
      h("p", { class: "waiting", role: "status" }, room.status),
      h(
        "div",
        "buttons",
        room.is_owner && button(tr("verb::Start"), actions.start, "primary"),
        !room.you && button(tr("Take a seat"), actions.sit, "primary"),
        button(room.is_owner ? tr("button::Set up") : tr("Room"), actions.menu),
      ),
      h(
        "div",
        "buttons",
        rules && button(tr("How to play"), () => openRules(rules, true)),
        button(tr("verb::Leave"), actions.leave),
      ),
    ),
  );
}

/**
 * @param {string} words
 * @param {string} label
 * @param {() => void} act
 * @param {HTMLElement} [other] A second button.
 */
export const stoppedView = (words, label, act, other) =>
  menu(panel(words, h("div", "buttons", other, button(label, act, "primary"))));
