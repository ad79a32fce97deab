// Starts the worker, and shows how far it has got. It imports nothing, so that it runs before the rest has come.

const NO_START = {
  network: "The game could not be fetched. Check your connection, and reload.",
  broken: "The game could not start in this browser. It needs an up-to-date one, with WebAssembly allowed.",
};

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const told = /** @type {HTMLElement} */ (document.getElementById("loading"));
const { pyodide = "", library = "", abi, bytes } = bar.dataset;

export const site = new URL(".", location.href).href;
export const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @param {keyof NO_START} reason */
function giveUp(reason) {
  bar.hidden = true;
  told.className = "problem";
  told.textContent = NO_START[reason] ?? NO_START.broken;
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
