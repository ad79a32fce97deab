// The page of the static site. Its scenes come from the worker.

import { stoppedView } from "../static/join.js";
import { language, tr } from "../static/language.js";
import { banner } from "../static/notices.js";
import { followAddress, remember, remembered } from "../static/place.js";
import { Views } from "../static/views.js";
import { site, worker } from "./python.js";
import { showTrouble } from "./trouble.js";
import { Updates } from "./updates.js";

/** @import {Message} from "../static/types.js" */

const LONG = 1500; // Milliseconds, after which a person wonders whether the press was heard.

let waiting = 0;
let started = false;
let atRest = false; // At the home menu, with nothing under way and nothing that is only in memory.
const link = {
  /** @param {object} message */
  send(message) {
    atRest = false;
    if (started) waiting ||= setTimeout(() => banner(tr("Working…")), LONG);
    worker.postMessage(JSON.stringify(message));
  },
};
const views = new Views(link);
const updates = new Updates(site, () => atRest && !document.querySelector("dialog"));

/** @param {{messages: string[], trouble: "" | "full" | "blocked"}} heard */
function show({ messages, trouble }) {
  for (const text of messages) {
    /** @type {Message} */
    const message = JSON.parse(text);
    views.receive(message);
    if ("key" in message) atRest = message.type === "menu" && !message.back && !trouble;
    // Firefox asks its user, who by now knows what it is for.
    if (message.type === "table" && message.ending) navigator.storage?.persist?.().catch(() => {});
  }
  showTrouble(trouble);
  started = true;
  updates.applyIfAtRest();
}

/** @param {string} reason */
function stop(reason) {
  atRest = false;
  if (reason === "broken") remember(null); // Or a reload might meet the same fault.
  const again = () => location.reload();
  if (reason === "replaced")
    views.showElement(stoppedView(tr("This game is now open in another tab."), tr("Play here instead"), again));
  else if (started)
    views.showElement(
      stoppedView(tr("Something went wrong. Each turn that you saw is saved."), tr("Start again"), again),
    );
}

worker.addEventListener("message", ({ data }) => {
  clearTimeout(waiting);
  waiting = 0;
  banner("");
  if (data.messages) show(data);
  // Without a secure address or storage there is no service worker, and the site works only online.
  if (data.fetched) updates.begin().catch(() => {});
  if (data.stopped) stop(data.stopped);
});
addEventListener("hashchange", () => followAddress(link));
views.local = true;
if (!followAddress(link)) link.send({ type: "hello", language, ...remembered() });
