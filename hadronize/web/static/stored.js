// What this browser keeps: the settings, and each room's seat.

const DEFAULTS = {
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

export const settings = { ...DEFAULTS, ...read("settings") };

export const moves = () => settings.motion && !still.matches;

/** Another tab may have changed them. */
export const latestSettings = () => Object.assign(settings, read("settings"));

/** @param {Partial<DEFAULTS>} changes */
export function change(changes) {
  write("settings", Object.assign(latestSettings(), changes));
  apply();
}

function apply() {
  const theme = settings.theme === "auto" ? (light.matches ? "light" : "dark") : settings.theme;
  Object.assign(document.documentElement.dataset, { theme, motion: moves() ? "on" : "off" });
  dispatchEvent(new Event("settings"));
}

light.addEventListener("change", apply);
still.addEventListener("change", apply);
addEventListener("storage", () => {
  latestSettings();
  apply();
});
apply();
