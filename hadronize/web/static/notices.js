// Banners, toasts and announcements for a screen reader, and showing a view.

import { byId, fill, h, set } from "./dom.js";
import { sentences } from "./language.js";
import { shield } from "./shield.js";

let fading = 0;
/** @type {string[]} */
let news = [];
let newsUntil = 0;
/** @type {PointerEvent | null} The latest press, unless a key came after it. */
let pressed = null;

/** @param {PointerEvent | null} press */
function act(press) {
  pressed = press;
  if (byId("toast").matches(".near")) fill(byId("toast")); // It would cover what this press is to show.
}
addEventListener("pointerdown", act, true);
addEventListener("keydown", () => act(null), true);

/**
 * A banner stays until it is replaced. Empty words take it down.
 * @param {string} words
 */
export function banner(words) {
  if (byId("banner").textContent !== words) fill(byId("banner"), words);
}

/** @param {string} words */
export function toast(words) {
  set(fill(byId("toast"), words), { class: null });
  clearTimeout(fading);
  fading = setTimeout(() => fill(byId("toast")), 2500 + 60 * words.length);
}

/**
 * News may come in a burst, so it joins any that has only just come.
 * @param {string} words
 */
export function toastNews(words) {
  news = [...(Date.now() < newsUntil ? news : []), words].slice(-3);
  newsUntil = Date.now() + 2000;
  toast(sentences(news));
}

/**
 * The answer to a press is shown near that press.
 * @param {string} words
 */
export function toastAtPointer(words) {
  toast(words);
  if (!pressed) return;
  const shown = set(byId("toast"), { class: "near" });
  const { offsetWidth: width, offsetHeight: height } = shown;
  const left = Math.max(8, Math.min(innerWidth - width - 8, pressed.x - width / 2));
  const top = pressed.y > innerHeight / 2 ? pressed.y - height - 32 : pressed.y + 32;
  set(shown, { "--left": `${left}px`, "--top": `${top}px` });
}

/** @param {string[]} lines */
export function announce(lines) {
  const live = byId("live");
  live.append(...lines.map((line) => h("p", "", line)));
  while (live.children.length > 30) live.firstChild?.remove();
}

/** @param {HTMLElement} view */
export function show(view) {
  if (view.isConnected) return;
  fill(byId("view"), view);
  fill(byId("air"));
  shield();
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (view.querySelector("[data-focus]"))?.focus();
  view.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
}
