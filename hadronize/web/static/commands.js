// Replies to a scene. Each has the scene's key, so Python can tell a stale one.

import { button, set } from "./dom.js";
import { toastAtPointer } from "./notices.js";

/** @import {Command, Link} from "./types.js" */

/**
 * A command that is not offered says why, and is not sent.
 * @param {Link} link
 * @param {{key: string, commands?: Command[]}} scene
 * @param {string} command
 * @param {unknown} [value]
 */
export function send(link, { key, commands }, command, value) {
  const whyNot = commands?.find(({ name }) => name === command)?.why_not;
  if (whyNot) toastAtPointer(whyNot);
  else link.send({ type: "reply", key, command, value });
}

/**
 * @param {Command} command
 * @param {(name: string) => void} act
 * @param {string} [kind]
 */
export const commandButton = ({ name, label, key, why_not }, act, kind = "") =>
  set(
    button(label, () => act(name), why_not ? "barred" : kind),
    { title: why_not || null, "aria-keyshortcuts": key || null },
  );
