// Where this tab is, so that a reload comes back there, and the links that lead elsewhere.

import { language } from "./language.js";

/** @import {Link, Whereabouts} from "./types.js" */

const NAME = `hadronize place ${location.pathname}`;

/** @type {Whereabouts | null} */
let place = null;

/** @param {Whereabouts | null} here */
export function remember(here) {
  place = here;
  try {
    sessionStorage.setItem(NAME, JSON.stringify(here));
  } catch {
    // With storage blocked, a reload goes home.
  }
}

/** @returns {Whereabouts | null} */
export function remembered() {
  try {
    return place ?? JSON.parse(sessionStorage.getItem(NAME) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Open the link in the address, if there is one, and take it out so that a reload does not open it again.
 * @param {Link} link
 */
export function followAddress(link) {
  const bookmark = location.hash;
  if (!bookmark) return false;
  remember({ bookmark, turn: null });
  history.replaceState(history.state, "", location.pathname + location.search);
  link.send({ type: "open", bookmark, language });
  return true;
}
