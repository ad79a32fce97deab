// The rules, the settings, and whatever else is read over a view.

import { blocks } from "./blocks.js";
import { button, checkbox, field, fill, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { canBuzz } from "./sound.js";
import { change, settings } from "./stored.js";

/** @import {Child} from "./dom.js" */
/** @import {Rules} from "./types.js" */

const CONTROLS =
  "Tap a choice to see what it would do, and again to play it. You can also drag, click, or use the arrows and Enter.";

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  document.querySelector("dialog")?.remove();
  const dialog = h("dialog", { "aria-label": title });
  dialog.onclose = () => dialog.remove();
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close(); // Only its backdrop is not covered by its parts.
  };
  const header = h(
    "header",
    "",
    h("h2", "", title),
    iconButton("close", "Close", () => dialog.close()),
  );
  document.body.append(fill(dialog, header, h("div", { class: "reading", tabindex: 0, autofocus: true }, ...content)));
  dialog.showModal();
  return dialog;
}

/**
 * @param {Rules} rules
 * @param {boolean} whole
 */
export function openRules(rules, whole) {
  const dialog = openDialog(
    `How to play ${rules.title}`,
    h(
      "ol",
      "steps",
      rules.intro.map((line) => h("li", "", line)),
    ),
    h("p", "role-faint", CONTROLS),
    h("details", { open: whole }, h("summary", "", "All the rules"), blocks(rules.lines)),
  );
  dialog.append(
    h(
      "footer",
      "",
      button("Got it", () => dialog.close(), "primary"),
    ),
  );
}

/** @param {Rules} rules */
export function teachOnce(rules) {
  if (!rules.teach || settings.taught.includes(rules.game)) return;
  change({ taught: [...settings.taught, rules.game] });
  openRules(rules, false);
}

/**
 * @param {string} label
 * @param {"theme" | "speed"} name
 * @param {Record<string, string>} labels By value.
 */
function choice(label, name, labels) {
  const options = Object.keys(labels).map((value) =>
    h("option", { value, selected: value === settings[name] }, labels[value]),
  );
  return field(label, h("select", { onchange: (event) => change({ [name]: event.target.value }) }, options));
}

export function openSettings() {
  openDialog(
    "Settings",
    checkbox("Sounds", settings.sound, (sound) => change({ sound })),
    canBuzz && checkbox("A buzz on your turn", settings.buzz, (buzz) => change({ buzz })),
    checkbox("Motion, unless your device asks for less", settings.motion, (motion) => change({ motion })),
    choice("Theme", "theme", { auto: "As the device", dark: "Dark", light: "Light" }),
    choice("Speed", "speed", { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" }),
  );
}

export const settingsButton = () => iconButton("settings", "Settings", openSettings);

export const soundButton = iconButton("sound", "Sounds", () => change({ sound: !settings.sound }));

function drawSoundButton() {
  fill(soundButton, icon(settings.sound ? "sound" : "silence")).setAttribute("aria-pressed", String(settings.sound));
}

addEventListener("settings", drawSoundButton);
drawSoundButton();
