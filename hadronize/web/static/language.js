// The language of this page, and a message in it. It is fixed for as long as the page is loaded.

import { CATALOGS } from "./catalogs.js";
import { changeSettings, settings, tabLanguage } from "./stored.js";

/** @param {string} tag Such as es-MX. */
function find(tag) {
  const known = ["en", ...Object.keys(CATALOGS)];
  const [whole, base] = [tag.toLowerCase().replace("-", "_"), tag.toLowerCase().split(/[-_]/)[0]];
  return known.find((code) => code.toLowerCase() === whole) ?? known.find((code) => code === base);
}

/** The language that the address or the setting asks for, if either does. */
export const chosenLanguage = find(tabLanguage()) ?? find(String(settings.language));
export const language = chosenLanguage ?? navigator.languages.map(find).find(Boolean) ?? "en";
/** By code, each language's own name. */
export const LANGUAGES = Object.fromEntries([
  ["en", "English"],
  ...Object.entries(CATALOGS).map(([code, catalog]) => [code, String(catalog.English ?? code)]),
]);

const catalog = CATALOGS[language] ?? {};
document.documentElement.lang = language.replace("_", "-");

/**
 * Choose the language of the next load. False if the setting cannot be saved, and then the address has it.
 * @param {string} code Or "auto".
 */
export function chooseLanguage(code) {
  const isKept = changeSettings({ language: code });
  const address = new URL(location.href);
  address.searchParams.set("lang", isKept ? "" : code);
  history.replaceState(history.state, "", address);
  if (isKept) tabLanguage(); // The empty value leaves the address, and replaces this tab's own language.
  return isKept;
}

/**
 * As `tr` in core/language.py. The message must be written out, in double quotes, to get into the catalogs.
 * @param {string} message
 * @param {Record<string, string | number>} [places]
 */
export function tr(message, places = {}) {
  const words = Object.hasOwn(catalog, message) ? String(catalog[message]) : message.replace(/^[a-z ]+::/, "");
  return words.replace(/\{(\w+)(?::[^}]*\|([^}]*))?\}/g, (place, name, theirs) =>
    Object.hasOwn(places, name) ? (theirs ?? "@").replaceAll("@", () => String(places[name])) : place,
  );
}

/** @param {(string | number)[]} words */
export const commas = (words) => words.join(tr("between items::, "));

/**
 * Join the sentences that are not empty. A wide full stop needs no space after it.
 * @param {(string | false | 0 | undefined)[]} parts
 */
export const sentences = (parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？：）」]) /g, "$1");
