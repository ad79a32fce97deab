// What this browser keeps: the settings, each room's seat, and a few values for one tab.

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  speed: "normal",
  motion: true,
  sound: true,
  buzz: true,
  name: "",
  taught: /** @type {string[]} */ ([]),
};
const light = matchMedia("(prefers-color-scheme: light)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} name
 * @returns {object}
 */
export function read(name) {
  try {
    return JSON.parse(localStorage.getItem(`hadronize ${name}`) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * False if the browser refuses, as it does with cookies blocked.
 * @param {string} name
 * @param {object} value
 */
export function write(name, value) {
  try {
    localStorage.setItem(`hadronize ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The rooms in which this browser has a seat, the latest first. */
export function seats() {
  let names = /** @type {string[]} */ ([]);
  try {
    names = Object.keys(localStorage).filter((name) => name.startsWith("hadronize seat "));
  } catch {
    // With storage blocked, it has none.
  }
  return names
    .map((name) => ({ name: "", key: "", since: 0, ...read(name.slice(10)), code: name.slice(15) }))
    .filter(({ name }) => name)
    .sort((one, other) => other.since - one.since)
    .map(({ code, key }) => ({ code, key }));
}

/** @type {Map<string, string>} A copy of what this tab has written, in case storage is blocked. */
const tabValues = new Map();

/** @param {string} name */
export function readTab(name) {
  try {
    return tabValues.get(name) ?? sessionStorage.getItem(`hadronize ${name}`);
  } catch {
    return null;
  }
}

/**
 * Keep a value for this tab alone. False if storage is blocked, and then a reload loses it.
 * @param {string} name
 * @param {string} value
 */
export function writeTab(name, value) {
  tabValues.set(name, value);
  try {
    sessionStorage.setItem(`hadronize ${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether this tab only watches the room. That is not kept in the address, which may be passed on.
 * @param {string} code
 */
export const isWatching = (code) => readTab("watching") === code;

/**
 * @param {string} code
 * @param {boolean} watching
 */
export const setWatching = (code, watching) => writeTab("watching", watching ? code : "");

/**
 * The language that this tab was opened in. It leaves the address, which may be passed on, unless storage is blocked.
 * @returns {string}
 */
export function tabLanguage() {
  const address = new URL(location.href);
  const asked = address.searchParams.get("lang");
  if (asked === null) return readTab("language") ?? "";
  if (writeTab("language", asked)) {
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  return asked;
}

export const settings = { ...DEFAULTS, ...read("settings") };

export const hasMotion = () => settings.motion && !still.matches;

/** Another tab may have changed the settings. */
export const latestSettings = () => Object.assign(settings, read("settings"));

/**
 * False if the browser will not store the changes.
 * @param {Partial<DEFAULTS>} changes
 */
export function changeSettings(changes) {
  const isKept = write("settings", Object.assign(latestSettings(), changes));
  apply();
  return isKept;
}

function apply() {
  const theme = settings.theme === "auto" ? (light.matches ? "light" : "dark") : settings.theme;
  Object.assign(document.documentElement.dataset, { theme, motion: hasMotion() ? "on" : "off" });
  dispatchEvent(new Event("settings"));
}

light.addEventListener("change", apply);
still.addEventListener("change", apply);
addEventListener("storage", () => {
  latestSettings();
  apply();
});
apply();
