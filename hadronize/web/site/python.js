// Starts the worker, and shows how far it has got. It waits for no import, so it runs before the rest has come.

// If the catalogs cannot be fetched either, it says so in English.
const wording = import("../static/language.js").catch(() => ({ tr: String }));

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const told = /** @type {HTMLElement} */ (document.getElementById("loading"));
const { pyodide = "", library = "", abi, bytes } = bar.dataset;

export const site = new URL(".", location.href).href;
export const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

wording.then(({ tr }) => {
  told.textContent = tr("Loading…");
  bar.setAttribute("aria-label", tr("Loading…"));
  document.querySelector(".pitch")?.replaceChildren(tr("Every quark is a gamble. Score it, or steal it."));
});

/** @param {string} reason */
async function giveUp(reason) {
  const { tr } = await wording;
  bar.hidden = true;
  told.className = "problem";
  told.textContent =
    reason === "network"
      ? tr("The game could not be fetched. Check your connection, and reload.")
      : tr("The game could not start in this browser. It needs an up-to-date one, with WebAssembly allowed.");
}

/** A browser that blocks storage may throw at the mere name. */
export function serviceWorkers() {
  try {
    return "serviceWorker" in navigator ? navigator.serviceWorker : null;
  } catch {
    return null;
  }
}

worker.addEventListener("error", () => giveUp(navigator.onLine ? "broken" : "network"));
worker.addEventListener("message", ({ data: { progress, stopped } }) => {
  if (progress) bar.value = Math.floor(18 * progress) / 20; // Few steps, since each one is painted.
  if (stopped) giveUp(stopped);
});
worker.postMessage({
  site,
  pyodide: site + pyodide,
  library: site + library,
  abi,
  bytes: Number(bytes),
  cache: serviceWorkers()?.controller === null ? `hadronize ${site} first visit` : "",
});
