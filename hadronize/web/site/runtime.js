// Starting Pyodide from the site's own files.

/**
 * @typedef {object} Build
 * @property {string} site The address of its folder. The two below are addresses too.
 * @property {string} pyodide A folder.
 * @property {string} library The standard library and the game, compiled, in one gzipped zip.
 * @property {string} abi Pyodide checks it against its list of packages, which here is empty.
 * @property {number} bytes The size of the two large files together.
 * @property {string} cache Where the service worker will look for those files. Empty if it has them already.
 */

/** @type {Map<string, Response>} */
const copies = new Map();

/**
 * Fails with an error whose `cause` is "network" if a file did not come.
 * @param {Build} build
 * @param {Record<string, string>} env
 * @param {(share: number) => void} progress
 * @returns {Promise<any>}
 */
export function startPyodide(build, env, progress) {
  // Pyodide only logs a failure to fetch or to compile, and then waits for ever.
  return new Promise((done, failed) => {
    /** @param {unknown} error */
    const lost = (error) => failed(new Error(String(error), { cause: "network" }));
    let got = 0;
    const count = (/** @type {number} */ bytes) => progress((got += bytes) / build.bytes);
    const wasm = `${build.pyodide}pyodide.asm.wasm`;
    const [code, library] = [wasm, build.library].map((address) => download(address, count, lost));
    const answers = new Map([
      [wasm, new Response(code, { headers: { "Content-Type": "application/wasm" } })], // A server may not know it.
      [build.library, new Response(library.pipeThrough(new DecompressionStream("gzip")))],
    ]);
    self.fetch = async (address) => answers.get(String(address)) ?? Response.error();
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const made = instantiateStreaming(...given);
      made.catch(failed);
      return made;
    };

    const scripts = Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(build.pyodide + name)));
    scripts.catch((error) => error instanceof TypeError && lost(error));
    scripts
      .then(([{ loadPyodide }, { default: createPyodideModule }]) =>
        loadPyodide({
          indexURL: build.pyodide,
          stdLibURL: build.library,
          lockFileContents: { info: { abi_version: build.abi }, packages: {} },
          createPyodideModule,
          env,
        }),
      )
      .then(done, failed);
  });
}

/**
 * A stream of the file, whose bytes are counted as they come.
 * @param {string} address
 * @param {(bytes: number) => void} count
 * @param {(error: unknown) => void} lost
 */
function download(address, count, lost) {
  const { readable, writable } = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  fetch(address)
    .then((answer) => {
      if (!answer.ok || !answer.body) throw new Error(`${address}: ${answer.status}`);
      copies.set(address, answer.clone());
      return answer.body.pipeTo(writable, { preventAbort: true });
    })
    .catch(lost);
  return readable;
}

/**
 * Leave the large files for the service worker, so that a first visit does not fetch them twice.
 * @param {Build} build
 */
export async function keepCopies({ cache }) {
  try {
    for (const [address, answer] of cache ? copies : []) await (await caches.open(cache)).put(address, answer);
  } catch {
    // Then the service worker fetches them, if there is one.
  }
  copies.clear();
}
