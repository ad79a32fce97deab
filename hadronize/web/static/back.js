// The browser's Back does what the view's Back button does, and leaves the site only from the first view.
//
// A browser skips any entry that a page adds without a click or a key. So entries are added on the way in, one for
// each click or key, and any that are left over are wound back at the first view.

/** @type {(() => void) | null} */
let goBack = null;
let most = 0;
let depth = 0;
let acted = false;
let winding = false;

/**
 * @param {(() => void) | null} act What Back does now. With null, it leaves.
 * @param {number} deepest How many times in a row it may be needed.
 */
export function onBack(act, deepest = 10) {
  [goBack, most] = [act, deepest];
  settleHistory();
}

export function settleHistory() {
  const needed = goBack || document.querySelector("dialog[open]");
  if (winding || !most) return; // Until the first view, it is not known what is needed.
  if (needed && acted && depth < most) {
    acted = false;
    history.pushState({ depth: ++depth }, "");
  } else if (!needed && depth) {
    winding = true;
    history.go(-depth);
  }
}

/** @param {PopStateEvent} event */
function moved({ state }) {
  const [from, wound] = [depth, winding];
  [depth, winding] = [state?.depth ?? depth + 1, false];
  if (!state) return history.replaceState({ depth }, ""); // A link has been pasted into the address.
  if (wound || depth >= from) return settleHistory();
  acted = false;
  const dialog = document.querySelector("dialog");
  if (dialog) dialog.close();
  else goBack?.();
}

/** @param {Event} event */
function act(event) {
  if (event instanceof KeyboardEvent && (event.altKey || event.metaKey || event.key === "Escape")) return;
  acted = true;
  settleHistory();
}

depth = history.state?.depth ?? 0;
history.replaceState({ depth }, "");
history.scrollRestoration = "manual";
addEventListener("popstate", moved);
addEventListener("click", act, true);
addEventListener("keydown", act, true);
