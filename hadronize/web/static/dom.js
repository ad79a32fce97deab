// Elements are made here, and all words go in as text.

/** @import {Rich} from "./types.js" */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Properties */

/**
 * Set attributes, listeners (`onclick`) and custom properties (`--hue`). False or null removes one.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Properties} properties
 */
export function set(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value == null ? null : String(value));
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Properties | string} [properties] A string is the class.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  return fill(set(element, typeof properties === "string" ? { class: properties || null } : properties), ...children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Properties} properties
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, properties, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), properties), ...children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} role */
export const roleClass = (role) => `role-${role.replace(".", "-")}`;

/** @param {Rich} text */
export function rich(text) {
  if (typeof text === "string") return [text];
  return text.map(([words, role]) => (role ? h(role === "name" ? "bdi" : "span", roleClass(role), words) : words));
}

/** @param {Rich} text */
export const plain = (text) => (typeof text === "string" ? text : text.map(([words]) => words).join(""));

/** @param {Rich[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", "", rich(line)));

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [kind]
 */
export const button = (label, onclick, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick }, label);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/**
 * @param {Child | Child[]} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => onChange(event.target.checked) });
  return h("label", "check", box, h("span", "", label));
}

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
