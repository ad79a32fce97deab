// Keeps one whole build, for use with no network. The build script puts BUILD above this.

/* global BUILD */
// @ts-expect-error See above.
const { version, files } = /** @type {{version: string, files: Record<string, string>}} */ (BUILD);
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const OURS = `hadronize ${site} `; // Other sites may share the origin.
const CACHE = OURS + version;

/** If any file is missing or is another build's, this fails, and the build before stays. */
async function install() {
  const answers = await Promise.all(Object.entries(files).map(([path, hash]) => checked(site + path, hash)));
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(files).map((path, index) => cache.put(site + path, answers[index])));
}

/**
 * The file with this hash: from a cache if one has it, or else from the network.
 * @param {string} address
 * @param {string} hash SHA-256, in base64.
 */
async function checked(address, hash) {
  const kept = await caches.match(address);
  const digest = kept && new Uint8Array(await crypto.subtle.digest("SHA-256", await kept.clone().arrayBuffer()));
  if (kept && digest && btoa(String.fromCharCode(...digest)) === hash) return kept;
  const answer = await fetch(address, { cache: "no-cache", integrity: `sha256-${hash}` });
  // Some hosts redirect index.html, and a browser will not open a page from a redirected answer.
  return new Response(await answer.blob(), { headers: { "Content-Type": answer.headers.get("Content-Type") ?? "" } });
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
const answer = async (request, path) => (await caches.match(site + path, { cacheName: CACHE })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "").slice(site.length) || "index.html";
  if (event.request.url.startsWith(site) && Object.hasOwn(files, path)) event.respondWith(answer(event.request, path));
});
