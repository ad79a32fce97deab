// The service worker, as the page sees it. A new build takes over only at the home menu, with no dialog open.

import { tr } from "../static/language.js";
import { toast } from "../static/notices.js";
import { serviceWorkers } from "./python.js";

export class Updates {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #outdated = false;

  /**
   * @param {string} site
   * @param {() => boolean} isAtRest
   */
  constructor(site, isAtRest) {
    this.site = site;
    this.isAtRest = isAtRest;
  }

  applyIfAtRest() {
    if (!this.isAtRest()) return;
    if (this.#outdated) location.reload();
    else this.#registration?.waiting?.postMessage("take over");
  }

  async begin() {
    const workers = serviceWorkers();
    if (!workers) return;
    let first = !(await workers.getRegistration(this.site).then((found) => found?.scope === this.site && found.active));
    workers.addEventListener("controllerchange", () => {
      if (first && this.isAtRest()) toast(tr("It now works offline too."));
      [this.#outdated, first] = [!first, false];
      this.applyIfAtRest();
    });
    const registration = (this.#registration = await workers.register(`${this.site}service-worker.js`));
    const watch = () => registration.installing?.addEventListener("statechange", () => this.applyIfAtRest());
    registration.addEventListener("updatefound", watch);
    // An app on a home screen may not be loaded again for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
    watch();
    this.applyIfAtRest();
  }
}
