// The page at the end of a socket: that of `hadronize web`, or a guest's.

import { codeView, lobbyView, nameView, stoppedView } from "./join.js";
import { Link } from "./link.js";
import { banner, show, toast } from "./notices.js";
import { followAddress, remembered } from "./place.js";
import { change, read, settings, write } from "./stored.js";
import { Views } from "./views.js";

/** @import {Company, Message} from "./types.js" */

const WATCH = "#watch";
const MOST_FAILURES = 6; // About ten seconds. A host is waited for without end, since its room can come back.
const STARTED_AGAIN = "'hadronize web' was started again. Use the new address that it printed. Your game is saved.";
const NO_SEAT = /** @type {Record<string, string>} */ ({
  full: "The table is full. You can still watch.",
  started: "The game has already started. You can still watch.",
});

const code = location.pathname.split("/").findLast(Boolean) ?? "";
const seatFile = `seat ${code.toUpperCase()}`;
const seat = { key: crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"), name: "", ...read(seatFile) };

let hostLeft = false;
/** @type {Company | null} */
let company = null;

const link = new Link({
  opened: () => link.send({ type: "hello", version: 1, records: 3, page: true, code, key: seat.key, ...remembered() }),
  received,
  dropped(failures) {
    views.current?.hold();
    if (views.local && failures > MOST_FAILURES)
      stopped("'hadronize web' has stopped. Run it again. Your game is saved.");
    else banner(hostLeft ? "The host has stopped. If they resume the game, you will be back in it." : "Reconnecting…");
  },
  barred: () => stopped(views.local ? STARTED_AGAIN : "This address does not let you in."),
});
const views = new Views(link);

/** @param {Message} message */
function received(message) {
  switch (message.type) {
    case "welcome":
      return enter(message.local === true);
    case "refused":
      return refused(message.reason, message.message);
    case "company":
      company = message;
      return showLobby();
    case "rules":
      views.receive(message);
      return showLobby();
    case "rejected":
      return views.table?.offerAgain();
    case "bye":
      hostLeft = true;
      if (!views.table) return stopped("The host has closed the room.");
      if (views.table.over) link.close();
      return views.table.hostLeft();
    default:
      return views.receive(message);
  }
}

/** @param {boolean} local */
function enter(local) {
  [views.local, hostLeft] = [local, false];
  banner("");
  if (local) followAddress(link);
  else if (location.hash === WATCH) link.send({ type: "watch" });
  else if (seat.name) link.send({ type: "sit", name: seat.name });
  else askName("");
}

/**
 * The host keeps no silent connection, so there is none while a name is typed.
 * @param {string} problem
 */
function askName(problem) {
  history.replaceState(history.state, "", location.pathname);
  stop(nameView(settings.name, problem, sit, watch));
}

/** @param {string} name */
function sit(name) {
  change({ name });
  // Another tab may have taken a seat since this one opened. Its key is the only way back to that seat.
  Object.assign(seat, read(seatFile)).name ||= name;
  if (!write(seatFile, seat)) toast("This browser keeps nothing, so a reload would lose your seat.");
  link.open();
}

function watch() {
  history.replaceState(history.state, "", WATCH);
  link.open();
}

/** @param {string} problem */
function giveUpSeat(problem) {
  if (seat.name) write(seatFile, Object.assign(seat, { name: "" }));
  askName(problem);
}

/**
 * @param {string} reason
 * @param {string} words
 */
function refused(reason, words) {
  if (reason === "code") stop(codeView("That room code is wrong, or its room has closed."));
  else if (reason === "replaced") stopped("This game is now open in another tab.", "Play here instead");
  else if (["name", "full", "started"].includes(reason))
    giveUpSeat((location.hash !== WATCH && NO_SEAT[reason]) || words);
  else if (reason === "limit" && views.current) toast(words);
  else stopped(words);
}

function showLobby() {
  if (!company || views.current) return;
  show(
    lobbyView(company, views.rules, () => {
      link.send({ type: "leave" });
      giveUpSeat("");
    }),
  );
}

/** @param {HTMLElement} element */
function stop(element) {
  link.close();
  banner("");
  views.stop(element);
}

/** @param {string} words */
function stopped(words, label = "Try again") {
  stop(stoppedView(words, label, () => link.open()));
}

addEventListener("hashchange", () => views.local && followAddress(link));
if (code) link.open();
else show(codeView(""));
