// Words over the view, and for a screen reader.

import { byId, fill, h } from "./dom.js";
import { shield } from "./shield.js";

let fading = 0;

/**
 * It stays until it is replaced. Empty words take it down.
 * @param {string} words
 */
export function banner(words) {
  if (byId("banner").textContent !== words) fill(byId("banner"), words);
}

/** @param {string} words */
export function toast(words) {
  fill(byId("toast"), words);
  clearTimeout(fading);
  fading = setTimeout(() => fill(byId("toast")), 2500 + 60 * words.length);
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
}
