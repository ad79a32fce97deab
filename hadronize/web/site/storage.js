// The user's folder. Python has it in memory, and each change is copied to IndexedDB, whole or not at all.

/** @typedef {{data: Uint8Array, changed: number}} Stored */
/** @typedef {"" | "full" | "blocked"} Trouble Why what is in memory is not all stored. */

export const HOME = "/home/player";
const FILES = "files"; // By their paths in the folder.
const MARKS = "marks";
const LAST = "last write"; // Each write sets a new mark, so that a tab can tell when its copy is stale.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });

export class Folder {
  /** @type {Trouble} */
  trouble = "";
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {string | undefined} */
  #mark;
  /** @type {Map<string, string>} Each stored file's stamp. */
  #kept = new Map();

  /**
   * @param {string} name
   * @param {any} files Emscripten's file system.
   */
  constructor(name, files) {
    this.name = name;
    this.files = files;
  }

  async load() {
    this.files.mkdirTree(HOME);
    const [paths, contents, mark] = await this.#read();
    for (const [index, { data, changed }] of contents.entries()) {
      const path = `${HOME}/${paths[index]}`;
      this.files.mkdirTree(path.replace(/[^/]*$/, ""));
      this.files.writeFile(path, data, { canOwn: true });
      this.files.utime(path, changed, changed);
    }
    [this.#kept, this.#mark] = [this.#stamps(), mark];
  }

  /** Store what has changed. False if another tab has written since, and this one must stop. */
  async store() {
    const stamps = this.#stamps();
    const changed = [...stamps.keys()].filter((path) => stamps.get(path) !== this.#kept.get(path));
    const gone = [...this.#kept.keys()].filter((path) => !stamps.has(path));
    if (!changed.length && !gone.length) return true;
    try {
      if (await this.#write(changed, gone, [...stamps.keys()])) [this.#kept, this.trouble] = [stamps, ""];
      else return this.trouble !== ""; // What only this tab has can still be exported from it.
    } catch (error) {
      this.trouble = /** @type {Error | null} */ (error)?.name === "QuotaExceededError" ? "full" : "blocked";
    }
    return true;
  }

  /** @returns {Promise<[IDBValidKey[], Stored[], string | undefined]>} */
  async #read() {
    try {
      const transaction = await this.#begin("readonly");
      const files = transaction.objectStore(FILES);
      const mark = transaction.objectStore(MARKS).get(LAST);
      return await Promise.all([result(files.getAllKeys()), result(files.getAll()), result(mark)]);
    } catch {
      this.trouble = "blocked";
      return [[], [], undefined];
    }
  }

  /**
   * @param {string[]} changed
   * @param {string[]} gone
   * @param {string[]} all
   */
  async #write(changed, gone, all) {
    const transaction = await this.#begin("readwrite");
    const [files, marks] = [FILES, MARKS].map((name) => transaction.objectStore(name));
    const found = await result(marks.get(LAST));
    if (found && found !== this.#mark) return false;
    const mark = crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      // With no mark, the browser has cleared the rest too.
      for (const path of found ? changed : all) files.put(this.#stored(path), path);
      for (const path of gone) files.delete(path);
      marks.put(mark, LAST);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((done, failed) => {
      transaction.oncomplete = done;
      transaction.onabort = () => failed(transaction.error);
    });
    this.#mark = mark;
    return true;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    if (!this.#database) {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => [FILES, MARKS].forEach((name) => opening.result.createObjectStore(name));
      const database = (this.#database = await result(opening));
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = null;
      };
    }
    return this.#database.transaction([FILES, MARKS], mode, { durability: "strict" });
  }

  /**
   * @param {string} path
   * @returns {Stored}
   */
  #stored(path) {
    return { data: this.files.readFile(`${HOME}/${path}`), changed: +this.files.stat(`${HOME}/${path}`).mtime };
  }

  /** A file is only ever added to, cut short or replaced, and each of those changes its stamp. */
  #stamps(folder = this.files.lookupPath(HOME).node, within = "", stamps = new Map()) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.files.isDir(node.mode)) this.#stamps(node, `${within}${name}/`, stamps);
      else stamps.set(within + name, `${node.id} ${node.usedBytes} ${node.mtime}`);
    }
    return stamps;
  }
}
