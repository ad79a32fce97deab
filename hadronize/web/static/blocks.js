// A scene's blocks: lines of text, charts, bars and grids.

import { h, plain, rich, roleClass, svg } from "./dom.js";
import { shareBox } from "./sharing.js";

/** @import {Bars, Block, Chart, Grid, Rich} from "./types.js" */

/** @param {Block | undefined} part */
const isToCopy = (part) => Array.isArray(part) && part[0]?.[1] === "copy";

/** @param {Block[]} parts */
export function blocks(parts) {
  return parts.flatMap((part, index) => {
    if (typeof part === "object" && "type" in part) {
      if (part.type === "chart") return [h("p", "", rich(part.heading)), chart(part)];
      return part.type === "bars" ? bars(part) : grid(part);
    }
    if (isToCopy(part)) {
      const end = parts.findIndex((each, later) => later > index && !isToCopy(each));
      const lines = /** @type {Rich[]} */ (parts.slice(index, end < 0 ? undefined : end));
      return isToCopy(parts[index - 1]) ? [] : shareBox(lines.map(plain).join("\n"));
    }
    if (part.length === 1 && part[0][1] === "accent") return h("h3", "", plain(part));
    // The lines were laid out for a terminal, which needs blank ones.
    return plain(part) ? h("p", plain(part).startsWith(" ") ? "indented" : "", rich(part)) : [];
  });
}

/** @param {Grid} block */
function grid({ rows }) {
  /** @type {(cells: Rich[], row: number) => HTMLElement[]} */
  const drawn = (cells, row) =>
    cells.map((cell, column) => h((row && column) || !plain(cell) ? "td" : "th", "", rich(cell)));
  return h(
    "table",
    "grid",
    rows.map((cells, row) => h("tr", "", drawn(cells, row))),
  );
}

/** @param {Bars} block */
export function bars({ bars, signed }) {
  const rows = bars.map(({ label, share, figure }) =>
    h(
      "li",
      { class: share < 0 ? "lost" : "", "--share": Math.abs(share) },
      h("span", "", label),
      h("b", "", figure),
      h("i"),
    ),
  );
  return h("ul", { class: "bars", "--zero": signed ? "50%" : "0%" }, rows);
}

/** @param {Chart} block */
export function chart({ heading, curves, span: [low, high], guide, percent, marks, ticks }) {
  const { values } = curves[curves.length - 1];
  const last = Math.max(1, values.length - 1);
  /** @param {number} value */
  const height = (value) => (value - low) / (high - low);
  /** @param {number[]} values */
  const points = (values) => values.map((value, index) => `${index},${(1 - height(value)).toFixed(3)}`).join(" ");
  /** @param {number} value */
  const figure = (value) => (percent ? `${Math.round(100 * value)}%` : String(value));
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", role: "img", "aria-label": plain(heading) },
    svg("polygon", { points: `0,1 ${points(values)} ${last},1` }),
    guide !== null && svg("line", { x1: 0, x2: last, y1: 1 - height(guide), y2: 1 - height(guide) }),
    curves.map(({ values, role }) => svg("polyline", { class: roleClass(role), points: points(values) })),
  );
  return h(
    "div",
    "chart",
    plot,
    marks.map(([index]) => h("i", { class: "mark", "--x": index / last, "--y": height(values[index]) })),
    h("small", "high", figure(high)),
    h("small", "low", figure(low)),
    ticks.map(([index, label]) => h("small", { class: "tick", "--x": index / last }, label)),
  );
}
