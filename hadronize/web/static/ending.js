// How the game ended, over the board.

import { blocks } from "./blocks.js";
import { h, paragraphs, set } from "./dom.js";
import { tr } from "./language.js";
import { confetti } from "./motion.js";
import { hadron, quark, rainbow } from "./quark.js";
import { shareBox } from "./sharing.js";
import { sound } from "./sound.js";

/** @import {Child} from "./dom.js" */
/** @import {Ending, Seat} from "./types.js" */

const LATIN_OR_JAPANESE = /^[ -\u024f\u3001-\u9fff\uff01-\uff60]+$/;

/**
 * @param {Ending} ending
 * @param {Seat[]} seats
 * @param {Child[]} more
 */
export function endingPanel({ headline, happy, lines, places, notes, shared, compared }, seats, ...more) {
  const most = Math.max(1, ...places.map(({ score }) => score));
  const rows = places.map(({ place, seat, score, unit }, index) =>
    h(
      "li",
      { class: place === places[0].place ? "first" : "", "--share": score / most, "--index": index },
      h("span", "place", place),
      h("bdi", "role-name", seats.find((each) => each.seat === seat)?.name),
      unit && h("span", "", h("b", "", String(score)), ` ${unit}`),
    ),
  );
  // Letters in colors of their own would not join, in a script that joins them.
  const title = happy && LATIN_OR_JAPANESE.test(headline) ? rainbow(headline) : headline;
  return h(
    "section",
    { class: "panel", "aria-label": tr("The result"), tabindex: -1 },
    set(
      hadron(
        [0, 4, 1].map((flavor) => quark(flavor, "", 28)),
        28,
        happy ? "var(--fill-2)" : "var(--line)",
      ),
      { "aria-hidden": "true" },
    ),
    h("div", "verdict", h("h2", "headline", title), paragraphs(lines)),
    h("div", "verdict", h("ol", "places", rows), paragraphs(notes)),
    compared.length > 0 && h("div", "verdict compared", blocks(compared)),
    shared.length > 0 && shareBox(shared.join("\n")),
    more,
  );
}

/** @param {Ending} ending */
export function celebrate({ happy }) {
  sound(happy ? "win" : "lose");
  if (happy) confetti();
}
