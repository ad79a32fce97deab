// The open question: its words, its answers as buttons, cards or two piles, and a preview of an answer's outcome.

import { cardElement } from "./cards.js";
import { fill, h, plain, rich, set } from "./dom.js";
import { tr } from "./language.js";
import { animate, centerOf, translation } from "./motion.js";
import { LETTERS, quark } from "./quark.js";
import { sound } from "./sound.js";

/** @import {Answer, AtBoard, Board, Question, Split} from "./types.js" */

const FEW = 6; // More answers than this are left to the board, if they are all on it.

export class QuestionBox {
  element = h("div", { class: "question", role: "group", "aria-label": tr("A question"), tabindex: -1 });
  /** @type {Question | null} */
  #question = null;
  #outcome = h("p", { class: "leads-to", role: "status" });
  /** @type {HTMLElement[]} */
  #pieces = [];

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  clear() {
    [this.#question, this.#pieces] = [null, []];
    fill(this.#outcome);
    fill(this.element);
  }

  /**
   * Draw the scene's question, if it has one. The board must be drawn first.
   * @param {AtBoard} scene
   */
  draw(scene) {
    this.clear();
    if (!scene.question) return;
    const { lead, text, options } = (this.#question = scene.question);
    const asked = scene.seats.find((each) => each.seat === scene.seat);
    const named = !scene.moves.length || scene.seats.filter((each) => each.here).length > 1;
    const who = named && h("bdi", "role-accent", `${asked?.name}: `);
    const words = h("p", "asked", rich(lead), plain(lead) && " ", who, h("b", "", rich(text)));
    fill(this.element, words, this.#answers(scene, scene.question));
    if (scene.moves.length) this.board.point?.(options);
  }

  /**
   * @param {AtBoard} scene
   * @param {Question} question
   */
  #answers(scene, { options, offer, split }) {
    if (!scene.moves.length) {
      const cards = options.flatMap(({ face }) => (face && !offer ? cardElement(face) : []));
      return cards.length > 0 && h("div", "answers", cards);
    }
    if (split) return this.#piles(split);
    const keys = Object.entries(scene.keys);
    const answers = options.map((each) =>
      this.#answer(each, keys.find(([, move]) => move === each.move)?.[0] ?? "", offer),
    );
    const onBoard = options.length > FEW && options.every(({ spot }) => spot);
    const hasPreview = !offer && options.some(({ face, spot, outcome }) => spot || (!face && plain(outcome)));
    set(this.#outcome, { "data-idle": options.some(({ spot }) => spot) && tr("Point at it on the table.") });
    return [h("div", `answers ${onBoard ? "on-board" : ""}`, answers), hasPreview && this.#outcome];
  }

  /**
   * An offer's answers say what they do, and are played at the first tap, as are those with nothing to preview.
   * @param {Answer} answer
   * @param {string} key
   * @param {boolean} offer
   */
  #answer({ move, label, face, outcome }, key, offer) {
    const element = face
      ? cardElement(face, { move, key })
      : h(
          "button",
          { class: "button", type: "button", "data-move": move },
          key && h("kbd", "", key),
          h("span", "", rich(label)),
        );
    if (offer && plain(outcome)) element.append(h("small", "leads-to", "→ ", rich(outcome)));
    return set(element, { "data-direct": offer || !(face || plain(outcome)) });
  }

  /** @param {Split} split */
  #piles({ pieces, sides: first, moves }) {
    const sides = [...first];
    const piles = [1, 2].map((number) => h("div", { role: "group", "aria-label": tr("Pile {number}", { number }) }));
    const confirm = h("button", { class: "button primary", type: "button", "data-direct": true });
    const arrange = () => {
      const move = moves[pieces.flatMap(({ column }, index) => (sides[index] ? column : [])).join("")];
      const isLegal = move !== undefined;
      set(fill(confirm, isLegal ? tr("Split them so") : tr("They cannot be split this way")), { disabled: !isLegal });
      if (isLegal) set(confirm, { "data-move": move });
    };
    this.#pieces = pieces.map(({ column, name }, index) => {
      const onclick = () => {
        const from = centerOf(piece);
        piles[(sides[index] = 1 - sides[index])].append(piece);
        const to = centerOf(piece);
        animate(
          piece,
          { translate: [translation({ x: from.x - to.x, y: from.y - to.y }), "0px 0px"] },
          { duration: 220 },
        );
        piece.focus();
        sound("tick");
        arrange();
      };
      const label = tr("{flavor}: move it to the other pile", { flavor: name });
      const piece = h(
        "button",
        { class: "piece", type: "button", "aria-label": label, onclick },
        quark(column, LETTERS[column]),
      );
      return piles[sides[index]].appendChild(piece);
    });
    arrange();
    return [h("p", "role-faint", tr("Tap a quark to move it to the other pile.")), h("div", "piles", piles), confirm];
  }

  /** @param {number | null} move */
  preview(move) {
    this.board.mark?.(move);
    const answer = this.#question?.options.find((each) => each.move === move);
    fill(
      this.#outcome,
      answer && [h("b", "", rich(answer.label)), plain(answer.outcome) && " → ", ...rich(answer.outcome)],
    );
  }

  /**
   * A digit moves that piece of a split.
   * @param {string} key
   */
  press(key) {
    const piece = /^[1-9]$/.test(key) && this.#pieces[Number(key) - 1];
    if (piece) piece.click();
    return Boolean(piece);
  }
}
