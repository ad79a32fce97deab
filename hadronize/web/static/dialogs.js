// The rules, the settings, and the other dialogs.

import { settleHistory } from "./back.js";
import { blocks } from "./blocks.js";
import { button, checkbox, field, fill, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { chooseLanguage, chosenLanguage, LANGUAGES, tr } from "./language.js";
import { shield } from "./shield.js";
import { canBuzz } from "./sound.js";
import { changeSettings, latestSettings, settings } from "./stored.js";

/** @import {Child} from "./dom.js" */
/** @import {Rich, Rules} from "./types.js" */

const CONTROLS = tr(
  "Tap a choice to see what it would do, and again to play it. You can also drag, click, or use the arrows and Enter.",
);

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  document.querySelector("dialog")?.remove();
  const dialog = h("dialog", { "aria-label": title });
  dialog.onclose = () => {
    dialog.remove();
    shield();
    settleHistory();
  };
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close(); // Only its backdrop is not covered by its parts.
  };
  const header = h(
    "header",
    "",
    h("h2", "", title),
    iconButton("close", tr("verb::Close"), () => dialog.close()),
  );
  document.body.append(fill(dialog, header, h("div", { class: "reading", tabindex: 0, autofocus: true }, ...content)));
  dialog.showModal();
  shield();
  settleHistory();
  return dialog;
}

/**
 * @param {Rules} rules
 * @param {boolean} whole Whether the full rules are unfolded.
 * @param {boolean} known Whether only the house rules are news.
 */
export function openRules(rules, whole, known = false) {
  const steps = rules.intro.map((line) => h("li", "", line));
  const dialog = openDialog(
    known ? tr("House rules at this table") : tr("How to play {game}", { game: rules.title }),
    !known && [h("ol", "steps", steps), h("p", "role-faint", CONTROLS)],
    blocks(rules.house_rules),
    h("details", { open: whole }, h("summary", "", tr("All the rules")), blocks(rules.lines)),
  );
  dialog.dataset.game = rules.game;
  dialog.append(
    h(
      "footer",
      "",
      button(tr("Got it"), () => dialog.close(), "primary"),
    ),
  );
}

/**
 * Each game is introduced the first time that it is met, and so is each mod or variant.
 * @param {Rules} rules
 */
export function teachOnce(rules) {
  const open = document.querySelector("dialog");
  if (open?.dataset.game && open.dataset.game !== rules.game) open.close(); // The room has changed its game.
  const { taught } = latestSettings();
  const news = [rules.game, ...rules.topics.map((topic) => `${rules.game} ${topic}`)].filter(
    (each) => !taught.includes(each),
  );
  if (!rules.teach || !news.length) return;
  changeSettings({ taught: [...taught, ...news] });
  openRules(rules, false, taught.includes(rules.game));
}

/** @param {Rich[]} links */
export const openSharing = (links) => openDialog(tr("verb::Share"), blocks(links));

function languageChoice() {
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value.replace("_", "-"), selected: value === chosenLanguage }, name),
  );
  const warning = h("div", { class: "passing", role: "alert" });
  const reload = () => location.reload();
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    // A seat's key, or the site's games, may be only in memory.
    if (chooseLanguage(target.value) && !document.body.matches(".troubled")) return reload();
    const words = tr("The page must reload for that, and will lose whatever this browser has not saved.");
    fill(warning, h("p", "problem", words), button(tr("Reload anyway"), reload));
  }
  const select = h("select", { onchange }, h("option", { value: "auto" }, tr("As the browser")), options);
  return h("div", "", field(tr("Language"), select), warning);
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
  return field(label, h("select", { onchange: (event) => changeSettings({ [name]: event.target.value }) }, options));
}

export function openSettings() {
  openDialog(
    tr("Settings"),
    languageChoice(),
    checkbox(tr("Sounds"), settings.sound, (sound) => changeSettings({ sound })),
    // Translators: a phone vibrates.
    canBuzz && checkbox(tr("A buzz on your turn"), settings.buzz, (buzz) => changeSettings({ buzz })),
    // Translators: a setting that turns animations on.
    checkbox(tr("Motion, unless your device asks for less"), settings.motion, (motion) => changeSettings({ motion })),
    choice(tr("Theme"), "theme", { auto: tr("As the device"), dark: tr("theme::Dark"), light: tr("theme::Light") }),
    choice(tr("Speed"), "speed", {
      slow: tr("speed::Slow"),
      normal: tr("speed::Normal"),
      fast: tr("speed::Fast"),
      instant: tr("speed::Instant"),
    }),
  );
}

export const settingsButton = () => iconButton("settings", tr("Settings"), openSettings);

export const soundButton = iconButton("sound", tr("Sounds"), () => changeSettings({ sound: !settings.sound }));

function drawSoundButton() {
  fill(soundButton, icon(settings.sound ? "sound" : "silence")).setAttribute("aria-pressed", String(settings.sound));
}

addEventListener("settings", drawSoundButton);
drawSoundButton();
