// Words to pass on, with the buttons that do it.

import { button, fill, h, set } from "./dom.js";
import { tr } from "./language.js";

/** @param {string} text */
export function shareBox(text) {
  const shown = h("pre", `shared ${/\s/.test(text) ? "" : "link"}`, text);
  const copy = set(
    button(tr("verb::Copy"), async () => fill(copy, await copied(shown))),
    { "aria-live": "polite" },
  );
  const share = "share" in navigator && button(tr("Share…"), () => navigator.share({ text }).catch(() => {})); // Or not to.
  return h("div", "passing", shown, h("div", "buttons", copy, share));
}

/**
 * Gives what to say.
 * @param {HTMLElement} shown
 */
async function copied(shown) {
  try {
    await navigator.clipboard.writeText(shown.textContent ?? "");
    return tr("Copied");
  } catch {
    // A guest's page is no secure context, and has no clipboard but the old one.
    getSelection()?.selectAllChildren(shown);
    return document.execCommand("copy") ? tr("Copied") : tr("Selected, for you to copy");
  }
}
