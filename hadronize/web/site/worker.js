// The game, in Python. What a reply changes is stored before the page hears of it.

import { keepCopies, startPyodide } from "./runtime.js";
import { Folder, HOME } from "./storage.js";

/** @import {Build} from "./runtime.js" */

/** @type {string[]} */
const inbox = [];
let wake = () => {};

/** @param {Build} build */
async function run(build) {
  const name = `hadronize ${new URL(build.site).pathname}`; // Other sites may share the origin.
  const tabs = new BroadcastChannel(name);
  const env = { HADRONIZE_HOME: HOME, HADRONIZE_SITE: build.site };
  tabs.postMessage("opened");
  const pyodide = await startPyodide(build, env, (progress) => postMessage({ progress }));
  const folder = new Folder(name, pyodide.FS);
  await folder.load();
  tabs.onmessage = () => folder.trouble || stop("replaced");

  /** @type {string[]} */
  const outbox = [];
  /** @param {string} text */
  function send(text) {
    // A notice may tell how far some long work has got.
    if (JSON.parse(text).type === "notice") postMessage({ messages: [text], trouble: folder.trouble });
    else outbox.push(text);
  }
  const app = pyodide.pyimport("hadronize.web.app").SiteApp(send);
  setTimeout(() => keepCopies(build).then(() => postMessage({ fetched: true })));
  for (;;) {
    // Between two bots' moves, a reply can get in.
    if (!inbox.length) await new Promise((done) => (app.is_busy ? setTimeout(done) : (wake = () => done(null))));
    if (inbox.length) app.handle_text(inbox.shift());
    else app.step();
    if (!(await folder.store())) return stop("replaced");
    postMessage({ messages: outbox.splice(0), trouble: folder.trouble });
  }
}

/** @param {"replaced" | "network" | "broken"} stopped */
function stop(stopped) {
  postMessage({ stopped });
  close();
}

onmessage = ({ data: build }) => {
  onmessage = ({ data }) => {
    inbox.push(data);
    wake();
  };
  run(build).catch((error) => {
    console.error(error);
    stop(error?.cause === "network" ? "network" : "broken");
  });
};
