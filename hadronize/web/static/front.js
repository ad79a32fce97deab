// A server's home page: a new room, and the rooms in which this browser has a seat.

import { button, fill, h } from "./dom.js";
import { base, codeForm } from "./join.js";
import { language, tr } from "./language.js";
import { menu, panel, problemLine } from "./menu.js";
import { show } from "./notices.js";
import { seats } from "./stored.js";

const MOST_LISTED = 20;
const REFRESH = 30_000;

/**
 * @param {string} path
 * @param {object} asked
 */
async function call(path, asked) {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...asked, language }),
  };
  try {
    return await (await fetch(`${base}api/${path}`, { ...options, signal: AbortSignal.timeout(10_000) })).json();
  } catch {
    return { error: tr("The server does not answer. Try again in a moment.") };
  }
}

/** @param {{code: string, title: string, status: string, your_turn: boolean}} room */
const roomLink = ({ code, title, status, your_turn }) =>
  h(
    "a",
    { class: `button choice ${your_turn ? "usual" : ""}`, href: base + code },
    h("b", "", h("bdi", "", title)),
    h("small", your_turn ? "role-good" : "", status),
  );

export function showFront() {
  const [problem, yours] = [h("div"), h("div", "choices")];
  let isMaking = false;

  async function make() {
    if (isMaking) return;
    isMaking = true;
    const { code, error } = await call("rooms", {});
    isMaking = false;
    if (code) location.assign(base + code);
    else fill(problem, problemLine(error));
  }

  async function list() {
    const held = seats().slice(0, MOST_LISTED);
    if (document.hidden || !held.length) return;
    /** @type {{rooms?: Parameters<roomLink>[0][], error?: string}} */
    const { rooms, error } = await call("mine", { seats: held });
    if (!rooms) return void (yours.children.length || fill(yours, problemLine(error ?? "")));
    rooms.sort((one, other) => Number(other.your_turn) - Number(one.your_turn));
    fill(yours, rooms.length > 0 && h("h2", "", tr("Your rooms")), rooms.map(roomLink));
    document.title = rooms.some((room) => room.your_turn)
      ? tr("Your turn · {game}", { game: "Hadronize" })
      : "Hadronize";
  }

  const alone = document.body.dataset.server === "site" && h("a", { class: "button", href: "site/" }, tr("Play alone"));
  const ways = h("div", "buttons", button(tr("Play with friends"), make, "primary"), alone);
  show(menu(panel("", ways, problem, yours, codeForm("", tr("Or a friend's room code")))));
  list();
  setInterval(list, REFRESH);
  document.addEventListener("visibilitychange", list);
  addEventListener("pageshow", (event) => event.persisted && list());
}
