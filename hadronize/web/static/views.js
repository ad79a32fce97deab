// Which view is shown, for each scene.

import { onBack } from "./back.js";
import { send } from "./commands.js";
import { openSettings, teachOnce } from "./dialogs.js";
import { download } from "./files.js";
import { tr } from "./language.js";
import { show, toastNews, toast } from "./notices.js";
import { remember } from "./place.js";
import { Review } from "./review.js";
import { generalView } from "./scenes.js";
import { Table } from "./table.js";

/** @import {Link, Message, Room, Rules, Whereabouts} from "./types.js" */

export class Views {
  /** Whether the game is this person's own, and not a host's. */
  local = false;
  /** @type {Rules | null} */
  rules = null;
  /** @type {Table | Review | null} */
  current = null;

  /** @type {Room | null} */
  room = null;
  /** @type {number | null} When the turn clock runs out. */
  due = null;

  /**
   * @param {Link} link
   * @param {() => void} sit For a spectator who wants a seat.
   */
  constructor(link, sit = () => {}) {
    this.link = link;
    this.sit = sit;
  }

  get table() {
    return this.current instanceof Table ? this.current : null;
  }

  /** @param {Message} message */
  receive(message) {
    const { link, table, current } = this;
    if ("key" in message) this.#trackPlace(message);
    switch (message.type) {
      case "rules":
        return teachOnce((this.rules = message));
      case "room":
        this.room = message;
        return table?.bar.drawRoom(message, this.due);
      case "clock":
        this.due = message.seconds === null ? null : Date.now() + 1000 * message.seconds;
        return table?.bar.drawRoom(this.room, this.due);
      case "table": {
        const rules = /** @type {Rules} */ (this.rules);
        const shown = table?.id === message.id ? table : new Table(message, rules, link, this.local, this.sit);
        this.#show(shown.element, shown);
        shown.bar.drawRoom(this.room, this.due);
        return shown.receive(message);
      }
      case "review": {
        const shown = current instanceof Review ? current : new Review(message, link);
        this.#show(shown.element, shown);
        return shown.receive(message);
      }
      case "menu":
      case "field":
      case "document":
        return this.#show(generalView(message, link));
      case "settings":
        return openSettings();
      case "download":
        return download(message);
      case "notice":
        return toastNews(message.text);
    }
  }

  /**
   * Show a view that is not a scene, such as the lobby or an error.
   * @param {HTMLElement} element
   */
  showElement(element) {
    this.#show(element);
    onBack(null);
  }

  /** @param {{key: string, back?: boolean, place?: Whereabouts}} scene */
  #trackPlace(scene) {
    if (!scene.place) return onBack(() => toast(tr("Go back once more to leave the table. Your seat is kept.")), 1);
    remember(scene.place);
    onBack(scene.back === false ? null : () => send(this.link, scene, "back"));
  }

  /**
   * @param {HTMLElement} element
   * @param {Table | Review | null} view
   */
  #show(element, view = null) {
    if (element.isConnected) return;
    this.current?.close();
    this.current = view;
    document.title = "Hadronize";
    show(element);
  }
}
