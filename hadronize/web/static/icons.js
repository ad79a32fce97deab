import { h, svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  undo: "M8 4L4 8l4 4M4 8h10a6 6 0 0 1 0 12H8",
  log: "M4 6h.1M4 12h.1M4 18h.1M9 6h11M9 12h11M9 18h7",
  rules: "M8 8.5a4 4 0 1 1 6.2 3.3c-1.4 1-2.2 1.7-2.2 3.4M12 19.5v.1",
  room: "M9 5a3 3 0 1 0 .01 0M3 20c0-8 12-8 12 0M16 5.5a3 3 0 0 1 0 5.5M18 14.5c2 1 3 3 3 5.5",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  settings: "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 1 0 .01 0M9.5 14.5a2.5 2.5 0 1 0 .01 0",
  sound: "M4 9v6h3l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  silence: "M4 9v6h3l5 4V5L7 9zM16 9.5l5 5m0-5l-5 5",
};

/** @param {keyof PATHS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

/**
 * @param {keyof PATHS} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: `tool tool-${name}`, "aria-label": label, title: label, onclick },
    icon(name),
  );
}
