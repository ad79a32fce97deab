// The language of this page, and a message in it. It is fixed for as long as the page is loaded.

import { CATALOGS } from "./catalogs.js";
import { settings } from "./stored.js";

/** @param {string} tag Such as es-MX. */
function find(tag) {
  const known = ["en", ...Object.keys(CATALOGS)];
  const [whole, base] = [tag.toLowerCase().replace("-", "_"), tag.toLowerCase().split(/[-_]/)[0]];
  return known.find((code) => code.toLowerCase() === whole) ?? known.find((code) => code === base);
}

const asked = new URLSearchParams(location.search).get("lang") ?? "";
export const language = [asked, String(settings.language), ...navigator.languages].map(find).find(Boolean) ?? "en";
/** By code, each language's own name. */
export const LANGUAGES = Object.fromEntries([
  ["en", "English"],
  ...Object.entries(CATALOGS).map(([code, catalog]) => [code, String(catalog.English ?? code)]),
]);

const catalog = CATALOGS[language] ?? {};
const plurals = new Intl.PluralRules(language.replace("_", "-"));
document.documentElement.lang = language.replace("_", "-");

/** @typedef {Record<string, string | number>} Places */

/**
 * @param {string} words
 * @param {Places} places
 */
const fill = (words, places) =>
  words.replace(/\{(\w+)(?::[^}]*\|([^}]*))?\}/g, (place, name, theirs) =>
    Object.hasOwn(places, name) ? (theirs ?? "@").replaceAll("@", () => String(places[name])) : place,
  );

/**
 * As `tr` in core/language.py. The message must be written out, in double quotes, to get into the catalogs.
 * @param {string} message
 * @param {Places} [places]
 */
export function tr(message, places = {}) {
  const words = Object.hasOwn(catalog, message) ? String(catalog[message]) : message.replace(/^[a-z ]+::/, "");
  return fill(words, places);
}

/**
 * The form that goes with the number, which is its {count}.
 * @param {number} count
 * @param {string} one
 * @param {string} many
 * @param {Places} [places]
 */
export function byCount(count, one, many, places = {}) {
  const forms = catalog[one];
  if (!Array.isArray(forms)) return fill(count === 1 ? one : many, { count, ...places });
  // A catalog has its forms in this order, and leaves out any that only a fraction or a million would need.
  const kinds = ["zero", "one", "two", "few", "many", "other"];
  const used = kinds.filter((kind) => plurals.resolvedOptions().pluralCategories.some((each) => each === kind));
  return fill(forms[Math.min(used.indexOf(plurals.select(count)), forms.length - 1)], { count, ...places });
}
