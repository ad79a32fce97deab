// A file that is saved from the page, or picked on it.

import { field, h } from "./dom.js";
import { tr } from "./language.js";

const PART = 255 * 1024; // Bytes. In base64, it fits in one message.

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks first, and reads it afterwards.
}

/**
 * @param {string} label
 * @param {(part: object) => void} sendPart
 */
export function filePicker(label, sendPart) {
  const told = h("p", { role: "status" });
  const input = h("input", { type: "file", "data-focus": true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    [input.disabled, told.textContent] = [true, tr("Reading {name}…", { name: file.name })];
    try {
      // If the file is refused, another scene takes this one's place.
      for (let offset = 0; input.isConnected && offset < Math.max(1, file.size); offset += PART)
        sendPart({ offset, size: file.size, data: await base64(file.slice(offset, offset + PART)) });
    } catch {
      [input.disabled, input.value, told.textContent] = [false, "", tr("{name} cannot be read.", { name: file.name })];
    }
  };
  return h("form", "", field(label, input), told);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((done, failed) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(",")[1] ?? "");
    reader.onerror = failed;
    reader.readAsDataURL(blob);
  });
}
