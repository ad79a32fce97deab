// Words that must stay on one line in a narrow column, in any language.

import { h } from "./dom.js";

/**
 * Gives the box a line to write in, which is condensed whenever it is wider than the box.
 * @param {HTMLElement} box
 */
export function squeezedLine(box) {
  const line = box.appendChild(h("span", "squeezed"));
  const observer = new ResizeObserver(() => {
    line.style.scale = line.offsetWidth > box.clientWidth ? `${box.clientWidth / line.offsetWidth} 1` : "";
  });
  observer.observe(box);
  observer.observe(line);
  return line;
}
