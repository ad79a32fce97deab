// The warning that games are not being saved.

import { openDialog } from "../static/dialogs.js";
import { byId, fill, h, set } from "../static/dom.js";
import { tr } from "../static/language.js";

const WORDS = {
  full: {
    brief: tr("Not saved: this browser's storage is full."),
    cause: tr("This browser has no room left for the game. What was saved before is safe."),
    cure: tr("Free some space on this device, and the next move saves it all."),
  },
  blocked: {
    brief: tr("Not saved: this browser blocks storage."),
    cause: tr("This browser does not let the game store anything, as happens when cookies are blocked."),
    cure: tr("To have games kept, allow this site to store data, and reload."),
  },
};
const LOSS = tr(
  "You can play on, but what you play now goes when this tab closes. To keep it, use Export in the home menu.",
);

let shown = "";

// The warning may take a second line, which the views must leave room for.
new ResizeObserver(() => set(document.body, { "--trouble": `${byId("trouble").offsetHeight}px` })).observe(
  byId("trouble"),
);

/** @param {"" | keyof WORDS} trouble */
export function showTrouble(trouble) {
  if (trouble === shown) return;
  shown = trouble;
  fill(byId("trouble"), trouble && WORDS[trouble].brief);
  document.body.classList.toggle("troubled", trouble !== "");
  if (!trouble) return;
  const lines = [WORDS[trouble].cause, LOSS, WORDS[trouble].cure];
  openDialog(
    tr("Games are not being saved"),
    lines.map((line) => h("p", "", line)),
  );
}
