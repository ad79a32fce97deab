// Text to pass on, with buttons to copy it and to share it.

import { button, fill, h, set } from "./dom.js";
import { tr } from "./language.js";

/** @param {string} text */
export function shareBox(text) {
  const shown = h("pre", `shared ${/\s/.test(text) ? "" : "link"}`, text);
  const copy = set(
    button(tr("verb::Copy"), async () => fill(copy, await copied(shown))),
    { "aria-live": "polite" },
  );
  const share = "share" in navigator && button(tr("Share…"), () => navigator.share({ text }).catch(() => {})); // Cancelling rejects.
  return h("div", "passing", shown, h("div", "buttons", copy, share));
}

/**
 * Copy the element's text, and return the button's new label.
 * @param {HTMLElement} shown
 */
async function copied(shown) {
  try {
    await navigator.clipboard.writeText(shown.textContent ?? "");
    return tr("Copied");
  } catch {
    // A guest's page is no secure context, and has only `execCommand` to copy with.
    getSelection()?.selectAllChildren(shown);
    return document.execCommand("copy") ? tr("Copied") : tr("Selected, for you to copy");
  }
}
