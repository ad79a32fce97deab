// The general kinds of scene: a menu, a field and a document. What they are about is Python's affair.

import { blocks } from "./blocks.js";
import { send } from "./commands.js";
import { button, checkbox, h, paragraphs } from "./dom.js";
import { filePicker } from "./files.js";
import { tr } from "./language.js";
import { lineForm, menu, panel, problemLine } from "./menu.js";
import { tilesView } from "./tiles.js";

/** @import {Choice, Document, Field, Link, Menu} from "./types.js" */

const STEPS = /** @type {Record<string, number>} */ ({ ArrowUp: -1, ArrowDown: 1 });

/** @param {Choice} choice */
const worded = ({ label, detail, key, group }) => [
  h("b", "", label, key && h("kbd", "", key)),
  group !== "shortcuts" && detail && h("small", "", detail),
];

/**
 * @param {Menu | Field | Document} scene
 * @param {Link} link
 */
export function generalView(scene, link) {
  /** @param {unknown} value */
  const choose = (value) => send(link, scene, "choose", value);
  const back = scene.back && button(tr("button::Back"), () => send(link, scene, "back"));
  const view =
    scene.type === "menu" && scene.tiles.length + scene.route.length
      ? tilesView(scene, choose, back)
      : menu(scene.type === "document" ? documentPanel(scene, back) : questionPanel(scene, choose, back));
  view.onkeydown = (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // It would answer the next question too.
    if (event.key === "Escape" && back) back.click();
    const index = scene.type === "menu" ? scene.choices.findIndex(({ key }) => key === event.key) : -1;
    if (index >= 0 && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) choose(index);
  };
  return view;
}

/**
 * @param {Document} scene
 * @param {HTMLElement | false} back
 */
const documentPanel = (scene, back) =>
  panel(scene.title, h("div", { class: "reading", tabindex: 0, "data-focus": true }, blocks(scene.blocks)), back);

/**
 * @param {Menu | Field} scene
 * @param {(value: unknown) => void} choose
 * @param {HTMLElement | false} back
 */
function questionPanel(scene, choose, back) {
  if (scene.type === "field") {
    if (scene.file) return panel("", filePicker(scene.question, choose), problemLine(scene.problem), back);
    const input = { maxlength: null, value: scene.typed, placeholder: scene.default, "data-focus": true };
    return panel(
      "",
      paragraphs(scene.lead),
      lineForm(scene.question, input, scene.problem, choose, tr("submit::Go on"), back),
    );
  }
  const ticked = new Set();
  /** @type {HTMLElement[]} */
  const controls = scene.choices.map((choice, index) =>
    scene.several
      ? checkbox(worded(choice), false, (checked) => (checked ? ticked.add(index) : ticked.delete(index)))
      : h(
          "button",
          {
            type: "button",
            class: `button choice ${choice.why_not && "barred"} ${index === scene.default ? "usual" : ""}`,
            "data-focus": index === scene.default,
            onclick: () => choose(index),
            onkeydown: (event) => {
              if (!Object.hasOwn(STEPS, event.key)) return;
              event.preventDefault();
              controls.at((index + STEPS[event.key]) % controls.length)?.focus();
            },
          },
          worded(choice),
        ),
  );
  /** @type {HTMLElement[]} */
  const groups = [];
  scene.choices.forEach(({ group }, index) => {
    if (group !== scene.choices[index - 1]?.group) groups.push(h("div", { class: "choices", "data-group": group }));
    groups.at(-1)?.append(controls[index], index === scene.default ? problemLine(scene.problem) : "");
  });
  const done = scene.several && button(tr("submit::Go on"), () => choose([...ticked]), "primary");
  if (done) done.dataset.focus = "";
  return panel(
    scene.question,
    blocks(scene.lead),
    h("div", "groups", groups),
    (done || back) && h("div", "buttons", back, done),
  );
}
