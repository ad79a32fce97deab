// Where this tab is, so that a reload comes back there, and the links that lead elsewhere.

import { language } from "./language.js";
import { readTab, writeTab } from "./stored.js";

/** @import {Link, Whereabouts} from "./types.js" */

const NAME = `place ${location.pathname}`;

/** @param {Whereabouts | null} here */
export const remember = (here) => writeTab(NAME, JSON.stringify(here));

/** @returns {Whereabouts | null} */
export const remembered = () => JSON.parse(readTab(NAME) ?? "null");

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
