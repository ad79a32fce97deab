// From taps, clicks, drags and keys to one move, and never one that was not meant.

import { byId, set } from "./dom.js";
import { tr } from "./language.js";
import { translation } from "./motion.js";
import { GUARD } from "./shield.js";
import { sound } from "./sound.js";

/** @import {Board} from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(move: number) => void} play
 * @property {(key: string) => void} other Gets the keys that are no move.
 * @property {(move: number | null) => void} [preview] Gets what is pointed at, on the board or not.
 * @property {(key: string) => boolean} [first] Gets each key before the board does, and says if it has taken it.
 */

const TYPING = 1500; // Milliseconds in which a second digit belongs to the first.
const ARROWS = /** @type {Record<string, number[]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});

export class Chooser {
  /** @type {HTMLElement[]} */
  #open = [];
  /** @type {Record<string, number>} */
  #keys = {};
  /** @type {HTMLElement | null} */
  #selected = null;
  /** @type {HTMLElement | null} What a click may play: it was chosen before the press began. */
  #pressed = null;
  #lastPlayed = performance.now(); // The key that opened this view may be pressed twice.
  /** @type {HTMLElement | null} Where the arrows go on from. */
  #cursor = null;
  #typed = { digits: "", at: 0 };
  #focused = -GUARD;
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(root, board, listener, signal) {
    this.root = root;
    this.board = board;
    this.listener = listener;
    set(root, {
      // Translators: a small tag on a choice that has been tapped once. A second tap plays it.
      "--tap-again": JSON.stringify(tr("tap again")),
      onpointerdown: (event) => this.#press(event),
      onclick: (event) => this.#click(event),
      onpointermove: (event) => event.pointerType === "mouse" && this.#select(this.#target(event.target)),
      onfocusin: (event) => event.target.matches(":focus-visible") && this.#select(this.#target(event.target)),
    });
    addEventListener("focus", () => (this.#focused = performance.now()), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /**
   * @param {HTMLElement} within
   * @param {{moves: number[], keys: Record<string, number>}} scene
   * @param {boolean} sudden Whether the choices have just appeared, perhaps under a finger.
   */
  offer(within, { moves, keys }, sudden) {
    this.close();
    const drawn = /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-move]"));
    const targets = [...drawn].filter((each) => moves.includes(Number(each.dataset.move)));
    const delay = sudden ? GUARD : this.#lastPlayed + GUARD - performance.now();
    this.#timer = setTimeout(() => {
      [this.#open, this.#keys] = [targets, keys];
      this.#markOpen();
      if (document.activeElement?.matches(":focus-visible")) this.#select(this.#target(document.activeElement));
    }, delay);
  }

  close() {
    clearTimeout(this.#timer);
    [this.#open, this.#keys, this.#pressed] = [[], {}, null];
    this.#select(null);
    this.#markOpen();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (this.#takes(event)) event.preventDefault();
    else if (!event.repeat) this.listener.other(event.key);
  }

  /** @param {KeyboardEvent} event */
  #takes(event) {
    const key = event.key.toLowerCase();
    const confirms = key === "enter" || key === " ";
    if (confirms && event.repeat) return true;
    if (/^\d$/.test(key) && this.root.querySelector("[data-number]")) return this.#type(event);
    if (!event.repeat && this.listener.first?.(event.key)) return true;
    if (!this.#open.length) return false;
    if (this.board.press?.(event.key)) return true;
    const focused = this.#open.length > 1 && this.#target(event.target);
    if (event.key in ARROWS && !(event.target instanceof HTMLInputElement)) this.#step(ARROWS[event.key]);
    else if (key === "escape" && this.#selected) this.#select((this.#cursor = null));
    // A mouse has moved the preview away from the focus. Enter plays only what is previewed.
    else if (confirms && focused && focused !== this.#selected) this.#select(focused);
    else if (Object.hasOwn(this.#keys, key) && !event.repeat)
      this.#play(this.board.adapt?.(this.#keys[key]) ?? this.#keys[key]);
    else if (confirms && this.#open.length === 1 && /** @type {Element} */ (event.target).matches("body, .arena"))
      this.#open[0].click();
    else return false;
    return true;
  }

  /**
   * A typed number selects its cell, for Enter to play. If that cell is not open, nothing stays selected.
   * @param {KeyboardEvent} event
   */
  #type({ key, timeStamp }) {
    const { digits, at } = this.#typed;
    this.#typed = { digits: digits.length === 1 && timeStamp - at < TYPING ? digits + key : key, at: timeStamp };
    const target = this.#open.find((each) => each.dataset.number === this.#typed.digits) ?? null;
    if (target) target.focus();
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#select(target);
    return true;
  }

  #markOpen() {
    for (const each of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll("[data-move]"))) {
      each.setAttribute("aria-disabled", String(!this.#open.includes(each)));
    }
    this.root.classList.toggle("choosing", this.#open.length > 0);
  }

  /** @param {EventTarget | null} inside */
  #target(inside) {
    return this.#open.find((each) => inside instanceof Node && each.contains(inside)) ?? null;
  }

  /** @param {HTMLElement | null} target */
  #select(target) {
    if (target === this.#selected) return;
    this.#selected?.classList.remove("selected");
    target?.classList.add("selected");
    [this.#selected, this.#cursor] = [target, target ?? this.#cursor];
    this.board.preview(target && this.board.element.contains(target) ? Number(target.dataset.move) : null);
    this.listener.preview?.(target && Number(target.dataset.move));
  }

  /** @param {number} move */
  #play(move) {
    [this.#lastPlayed, this.#typed.digits] = [performance.now(), ""];
    this.close();
    this.listener.play(move);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const target = this.#target(event.target);
    // A mouse has shown the preview on its way. The click that brings the window forward is no move.
    const pointed = event.pointerType === "mouse" && performance.now() - this.#focused > 100;
    this.root.dataset.pointer = event.pointerType;
    this.#pressed = pointed || target === this.#selected || target?.hasAttribute("data-direct") ? target : null;
    const piece = /** @type {Element} */ (event.target).closest("[data-drag]");
    if (piece instanceof HTMLElement && this.#open.some((each) => each.hasAttribute("data-drop")))
      this.#drag(piece, event);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = this.#target(event.target);
    // A key or a screen reader clicks with no press, on what it has already read out.
    if (target && (event.detail === 0 || target === this.#pressed)) return this.#play(Number(target.dataset.move));
    if (target) sound("tick");
    this.#select(target);
  }

  /**
   * @param {HTMLElement} piece
   * @param {PointerEvent} start
   */
  #drag(piece, start) {
    const ghost = /** @type {HTMLElement} */ (piece.cloneNode(true));
    const ended = new AbortController();
    /** @param {PointerEvent} event */
    const under = (event) => this.#target(document.elementFromPoint(event.x, event.y)?.closest("[data-drop]") ?? null);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      ghost.style.translate = translation(event);
      piece.classList.add("lifted");
      if (!ghost.isConnected) byId("air").append(ghost);
      this.#select(under(event));
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      const target = event.type === "pointerup" && ghost.isConnected && under(event);
      ended.abort();
      ghost.remove();
      piece.classList.remove("lifted");
      if (target) this.#play(Number(target.dataset.move));
    };
    set(ghost, { "--size": `${Math.min(56, piece.offsetWidth)}px` });
    piece.setPointerCapture(start.pointerId);
    addEventListener("pointermove", follow, ended);
    addEventListener("pointerup", end, ended);
    addEventListener("pointercancel", end, ended);
  }

  /**
   * Select the nearest choice in that direction.
   * @param {number[]} way
   */
  #step([right, down]) {
    const cursor = this.#cursor?.matches("[data-number]") ? this.#cursor : this.#selected;
    const from = cursor?.getBoundingClientRect();
    const ranked = this.#open
      .filter((each) => !each.matches(".cell"))
      .flatMap((target, index) => {
        if (!from) return { target, far: index };
        const box = target.getBoundingClientRect();
        const [x, y] = [box.left + box.right - from.left - from.right, box.top + box.bottom - from.top - from.bottom];
        const along = x * right + y * down;
        if (along > 2) return { target, far: along + 2 * Math.abs(x * down + y * right) };
        return this.#selected ? [] : { target, far: 1e6 + Math.hypot(x, y) }; // The cursor must be able to leave a filled cell.
      });
    const nearest = ranked.sort((one, other) => one.far - other.far)[0]?.target;
    nearest?.focus();
    if (nearest) this.#select(nearest);
  }
}
