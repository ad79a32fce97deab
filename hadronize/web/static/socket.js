// The WebSocket, which reconnects by itself.

/** @import {Message} from "./types.js" */

const PING = 5000;
const PATIENCE = 4000; // For an answer to a ping. A phone that wakes may hold a socket that is long dead.
const OPENING = 10_000;
const MOST_WAIT = 2000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #wanted = false;
  #failures = 0;
  #timer = 0;
  #heard = 0;

  /** @param {{opened: () => void, received: (message: Message) => void, dropped: (failures: number) => void, forbidden: () => void}} listener */
  constructor(listener) {
    this.listener = listener;
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
  }

  open() {
    this.close();
    this.#wanted = true;
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}`));
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.#drop();
    socket.onmessage = (event) => {
      this.#heard += 1;
      this.#after(PING, () => this.#check());
      const message = JSON.parse(event.data);
      if (message.type === "welcome") this.#failures = 0;
      this.listener.received(message);
    };
    this.#after(OPENING, () => this.#drop());
  }

  /** Open it again, and count its failures from zero. */
  retry() {
    this.#failures = 0;
    this.open();
  }

  /** It does not reconnect until `open` is called. */
  close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = null;
    this.#wanted = false;
    this.#heard = 0;
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #check() {
    if (this.#heard) {
      this.send({ type: "ping" });
      this.#after(PATIENCE, () => this.#drop());
    } else if (this.#wanted && !this.#socket) {
      this.#probe();
    }
  }

  /** After sockets that fail, Firefox holds each new one back for up to a minute. So ask for the page first. */
  async #probe() {
    const answer = await fetch(location.pathname, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(
      () => null,
    );
    if (!this.#wanted || this.#socket) return;
    if (answer?.ok) this.open();
    else if (answer?.status === 403) this.listener.forbidden();
    else this.#drop();
  }

  #drop() {
    this.close();
    this.#wanted = true;
    this.#after(Math.min(MOST_WAIT, 200 * 2 ** this.#failures++), () => this.#probe());
    this.listener.dropped(this.#failures);
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
