// Which view is shown, for each message.

import { teachOnce } from "./dialogs.js";
import { codeView, lobbyView, nameView, stoppedView } from "./join.js";
import { Link } from "./link.js";
import { banner, show, toast } from "./notices.js";
import { Review } from "./review.js";
import { Setup } from "./setup.js";
import { change, read, settings, write } from "./stored.js";
import { Table } from "./table.js";

/** @import {Company, Message, Rules} from "./types.js" */

const WATCH = "#watch";
const NO_SEAT = /** @type {Record<string, string>} */ ({
  full: "The table is full. You can still watch.",
  started: "The game has already started. You can still watch.",
});

const code = location.pathname.split("/").findLast(Boolean) ?? "";
const seatFile = `seat ${code.toUpperCase()}`;
const seat = { key: crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"), name: "", ...read(seatFile) };

let local = false;
let hostLeft = false;
/** @type {Company | null} */
let company = null;
/** @type {Rules | null} */
let rules = null;
/** @type {Setup | null} */
let setup = null;
/** @type {Table | null} */
let table = null;
/** @type {Review | null} */
let review = null;

const link = new Link({
  opened: () => link.send({ type: "hello", version: 1, records: 2, page: true, code, key: seat.key }),
  received,
  dropped() {
    table?.hold();
    if (local) banner("Reconnecting… If you stopped it, run 'hadronize web' again. Your game is saved.");
    else banner(hostLeft ? "The host has stopped. If they resume the game, you will be back in it." : "Reconnecting…");
  },
});

/** @param {object} message */
const send = (message) => link.send(message);

/** @param {Message} message */
function received(message) {
  switch (message.type) {
    case "welcome":
      return enter(message.local === true);
    case "refused":
      return refused(message.reason, message.message);
    case "company":
      company = message;
      return table ? table.seat(company) : showLobby();
    case "rules":
      rules = message;
      if (!table) showLobby();
      return teachOnce(rules);
    case "scene":
      if (!table || table.id !== message.id) {
        table?.close();
        table = new Table(message, /** @type {Rules} */ (rules), send, local);
        if (company) table.seat(company);
      }
      setup = review = null;
      show(table.element);
      return table.receive(message);
    case "rejected":
      return table?.offerAgain();
    case "share":
      return table?.share(message.lines);
    case "bye":
      hostLeft = true;
      if (!table) return stop(stoppedView("The host has closed the room.", "Try again", () => link.open()));
      if (table.over) link.close();
      return table.hostLeft();
    case "home":
      closeTable();
      document.title = "Hadronize";
      return show((setup ??= new Setup(message, send)).element);
    case "review":
      review = new Review(message, send, () => table && show(table.element));
      return show(review.element);
    case "position":
      return review?.receive(message);
    case "error":
      return setup ? setup.refuse(message.text) : toast(message.text);
    case "notice":
      return toast(message.text);
  }
}

/** @param {boolean} isLocal */
function enter(isLocal) {
  [local, hostLeft] = [isLocal, false];
  banner("");
  if (local) return;
  if (location.hash === WATCH) send({ type: "watch" });
  else if (seat.name) send({ type: "sit", name: seat.name });
  else askName("");
}

/**
 * The host keeps no silent connection, so there is none while a name is typed.
 * @param {string} problem
 */
function askName(problem) {
  history.replaceState(null, "", location.pathname);
  stop(nameView(settings.name, problem, sit, watch));
}

/** @param {string} name */
function sit(name) {
  change({ name });
  if (!write(seatFile, Object.assign(seat, { name })))
    toast("This browser keeps nothing, so a reload would lose your seat.");
  link.open();
}

function watch() {
  history.replaceState(null, "", WATCH);
  link.open();
}

/** @param {string} problem */
function giveUpSeat(problem) {
  write(seatFile, Object.assign(seat, { name: "" }));
  askName(problem);
}

/**
 * @param {string} reason
 * @param {string} words
 */
function refused(reason, words) {
  if (reason === "code") stop(codeView("That room code is wrong, or its room has closed."));
  else if (reason === "replaced")
    stop(stoppedView("This game is now open in another tab.", "Play here instead", () => link.open()));
  else if (["name", "full", "started"].includes(reason))
    giveUpSeat((location.hash !== WATCH && NO_SEAT[reason]) || words);
  else if (reason === "limit" && table) toast(words);
  else stop(stoppedView(words, "Try again", () => link.open()));
}

function showLobby() {
  if (!company) return;
  show(
    lobbyView(company, rules, () => {
      send({ type: "leave" });
      giveUpSeat("");
    }),
  );
}

function closeTable() {
  table?.close();
  table = review = null;
}

/** @param {HTMLElement} view */
function stop(view) {
  link.close();
  closeTable();
  banner("");
  show(view);
}

if (code) link.open();
else show(codeView(""));
