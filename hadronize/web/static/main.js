// The page's start when its scenes come over a socket: for `hadronize web`, or for a room's guest.

import { button } from "./dom.js";
import { showFront } from "./front.js";
import { base, cleanCode, codeView, lobbyView, nameView, stoppedView } from "./join.js";
import { language, tr } from "./language.js";
import { banner, toast } from "./notices.js";
import { followAddress, remembered } from "./place.js";
import { Socket } from "./socket.js";
import { changeSettings, isWatching, read, setWatching, settings, write } from "./stored.js";
import { Views } from "./views.js";

/** @import {Message} from "./types.js" */

const MOST_FAILURES = 6; // About ten seconds.
const MOST_FOR_A_HOST = 150; // About five minutes, since its room can come back.
const WEB = { command: "hadronize web" };
const STARTED_AGAIN = tr(
  "'{command}' was started again. Use the new address that it printed. Your game is saved.",
  WEB,
);
const GONE = tr("The room has not come back. If it does, your seat will be there.");
const NO_SEAT = /** @type {Record<string, string>} */ ({
  full: tr("The table is full. You can still watch."),
  started: tr("The game has already started. You can still watch, and take a seat when it ends."),
  unseated: tr("Your seat has been handed to a bot. You can still watch, and take a seat when the game ends."),
});

const code = cleanCode(location.pathname.slice(base.length));
const seatFile = `seat ${code}`;
const seat = { key: crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-"), name: "", ...read(seatFile) };

let hostLeft = false;
let inLobby = false;

const link = new Socket({
  opened() {
    const own = { page: true, language, link: location.origin + base + code, ...remembered() };
    link.send({ type: "hello", version: 1, records: 4, code, key: seat.key, ...own });
  },
  received,
  dropped(failures) {
    views.current?.hold();
    if (views.local && failures > MOST_FAILURES)
      stopWithRetry(tr("'{command}' has stopped. Run it again. Your game is saved.", WEB));
    else if (failures > MOST_FOR_A_HOST) stopWithRetry(GONE);
    else
      banner(
        hostLeft ? tr("The host has stopped. If they resume the game, you will be back in it.") : tr("Reconnecting…"),
      );
  },
  forbidden: () => stopWithRetry(views.local ? STARTED_AGAIN : tr("This address does not let you in.")),
});
const views = new Views(link, () => askName(""));

/** @param {Message} message */
function received(message) {
  switch (message.type) {
    case "welcome":
      return enter(message.local === true);
    case "refused":
      return refused(message.reason, message.message);
    case "room":
      views.receive(message);
      return inLobby && showLobby();
    case "rules":
      // A room sends these whenever it has the page come back: to a table, which follows, or else to the lobby.
      views.receive(message);
      inLobby = views.room?.has_table === false;
      return inLobby && showLobby();
    case "rejected":
      return views.table?.offerAgain();
    case "bye":
      hostLeft = true;
      if (!views.table) return stopWithRetry(tr("The host has closed the room."));
      if (views.table.over) link.close();
      return views.table.hostLeft();
    default:
      inLobby &&= !("key" in message);
      return views.receive(message);
  }
}

/** @param {boolean} local */
function enter(local) {
  [views.local, hostLeft, inLobby] = [local, false, false];
  views.due = null;
  banner("");
  if (local) followAddress(link);
  else if (isWatching(code)) link.send({ type: "watch" });
  else if (seat.name) link.send({ type: "sit", name: seat.name });
  else askName("");
}

/**
 * The host keeps no silent connection, so there is none while a name is typed.
 * @param {string} problem
 */
function askName(problem) {
  setWatching(code, false);
  stop(nameView(settings.name, problem, sit, watch));
}

/** @param {string} name */
function sit(name) {
  if (!name) return askName(tr("Type your name first, or just watch."));
  changeSettings({ name });
  // Another tab may have taken a seat since this one opened. Its key is the only way back to that seat.
  Object.assign(seat, read(seatFile)).name ||= name;
  keepSeat();
}

function keepSeat() {
  if (!write(seatFile, { ...seat, since: Date.now() }))
    toast(tr("This browser keeps nothing, so a reload would lose your seat."));
  link.open();
}

function watch() {
  setWatching(code, true);
  link.open();
}

/** @param {string} problem */
function giveUpSeat(problem) {
  if (seat.name) write(seatFile, Object.assign(seat, { name: "" }));
  askName(problem);
}

/** A seat's link has its name and key after the #. They leave the address, so that it is safe to pass on. */
function arrive() {
  const [, name, key] = location.hash.match(/^#seat=([^:]+):(.{16,}?)[.,;!?)]*$/) ?? [];
  if (key || location.hash === "#watch") history.replaceState(history.state, "", location.pathname + location.search);
  if (!key) return link.open();
  const moved = Object.fromEntries(new URLSearchParams(`name=${name}&key=${key}`));
  function take() {
    setWatching(code, false);
    Object.assign(seat, moved);
    keepSeat();
  }
  if (!seat.name || seat.name === moved.name) return take();
  const words = tr("This browser has the seat of {name}. Give up its key, for the seat of {player}?", {
    name: seat.name,
    player: moved.name,
  });
  const stay = button(tr("Stay as {name}", { name: seat.name }), () => link.open());
  stop(stoppedView(words, tr("Play as {name}", { name: moved.name }), take, stay));
}

/**
 * @param {string} reason
 * @param {string} words
 */
function refused(reason, words) {
  if (reason === "code") stop(codeView(tr("That room code is wrong, or its room has closed.")));
  else if (reason === "replaced")
    stopWithRetry(tr("This game is now open in another tab, or on another device."), tr("Play here instead"));
  else if (reason === "name" || Object.hasOwn(NO_SEAT, reason))
    giveUpSeat((!isWatching(code) && NO_SEAT[reason]) || words);
  else if (reason === "limit" && views.current) toast(words);
  else stopWithRetry(words);
}

function showLobby() {
  if (!views.room) return;
  const actions = {
    start: () => link.send({ type: "order", order: "start" }),
    menu: () => link.send({ type: "reply", command: "room" }),
    sit: () => askName(""),
    leave() {
      link.send({ type: "leave" });
      giveUpSeat("");
    },
  };
  views.showElement(lobbyView(views.room, views.rules, actions));
}

/** @param {HTMLElement} element */
function stop(element) {
  link.close();
  banner("");
  inLobby = false;
  views.showElement(element);
}

/** @param {string} words */
function stopWithRetry(words, label = tr("after an error::Try again")) {
  stop(stoppedView(words, label, () => link.retry()));
}

addEventListener("hashchange", () =>
  views.local ? followAddress(link) : location.hash.startsWith("#seat=") && arrive(),
);
if (document.body.dataset.server) showFront();
else if (code) arrive();
else views.showElement(codeView(""));
