// Quarks or coins, heaped in a box.

import { h, range, set } from "./dom.js";

const LEAST = 15; // Pixels across, for a letter to be read.
const MOST = 60; // Pieces that are drawn.
const CROWDED = 0.55; // The least distance between pieces, in diameters.
const COUNTABLE = 0.8; // The least distance at which they can be counted at a glance.
const RISE = 0.86; // The height, in diameters, of a row that rests in the hollows of the one below.

/**
 * @param {number} count
 * @param {number} base
 */
const isPyramid = (count, base) => count <= (base * (base + 1)) / 2;

/**
 * Each piece's place, in diameters from the middle of the floor.
 * @param {number} count
 * @param {number} base How many lie on the floor.
 */
function heap(count, base) {
  const places = [];
  const isColumn = base <= 2 && !isPyramid(count, base); // Rows of two and one would lean.
  for (let row = 0; places.length < count; row++) {
    const room = isColumn ? base : base - (isPyramid(count, base) ? row : row % 2);
    const here = Math.min(room, count - places.length);
    const left = Math.floor((room - here) / 2) - (room - 1) / 2;
    places.push(...range(here).map((column) => ({ x: left + column, y: row * (isColumn ? 1 : RISE) })));
  }
  return places;
}

export class Pile {
  element = h("span", "pile");
  size = LEAST;
  #count = 0;
  #room = { width: 0, height: 0 };
  #tally = h("b", "tally");
  /** @type {HTMLElement[]} */
  #things = [];

  /**
   * @param {() => HTMLElement} make
   * @param {number} largest In pixels.
   * @param {boolean} tallied If so, pieces keep their size, so that a heap never looks smaller for growing: they
   *   crowd together, and their count is shown. Otherwise they shrink, and as many are shown as fit.
   */
  constructor(make, largest, tallied) {
    this.make = make;
    this.largest = largest;
    this.tallied = tallied;
    this.element.append(this.#tally);
    new ResizeObserver(([{ contentRect }]) => {
      this.#room = contentRect;
      this.#arrange();
    }).observe(this.element);
  }

  /** The point that pieces fly to and from. */
  get point() {
    const box = this.element.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.bottom - Math.min(box.height / 2, this.size) };
  }

  /** @param {number} count */
  show(count) {
    if (count === this.#count) return;
    this.#count = count;
    this.#arrange();
  }

  /** @param {number} count */
  #fit(count) {
    const { width, height } = this.#room;
    const usual = Math.min(this.largest, Math.max(22, width / 4, Math.min(0.7 * width, height / 3)), height, width);
    const tried = range(count).map((index) => {
      const places = heap(count, index + 1);
      const size = Math.min(usual, width / (index + 1), height / (1 + places[count - 1].y));
      return { places, size, pyramid: isPyramid(count, index + 1) };
    });
    // The layout with the largest pieces, and of those the steepest pyramid.
    return (
      tried.sort((one, other) => other.size - one.size || +other.pyramid - +one.pyramid)[0] ?? {
        places: [],
        size: usual,
      }
    );
  }

  /** @param {number} count */
  #crowd(count) {
    const { width, height } = this.#room;
    const size = Math.min(
      this.largest,
      Math.max(18, Math.min(width / 2.1, Math.max(width / 4, height / 3))),
      height,
      width,
    );
    const tried = range(count).map((index) => {
      const places = heap(count, index + 1);
      const across = Math.min(1, index ? (width / size - 1) / index : 1);
      const up = Math.min(1, places[count - 1].y ? (height / size - 1) / places[count - 1].y : 1);
      const pyramid = isPyramid(count, index + 1);
      const moved = places.map(({ x, y }) => ({ x: x * across, y: y * up }));
      return { places: moved, size, apart: Math.min(across, up), pyramid, top: pyramid ? 0 : places[count - 1].y };
    });
    const best = tried.sort(
      (one, other) => other.apart - one.apart || +other.pyramid - +one.pyramid || one.top - other.top,
    )[0];
    return best ?? { places: [], size, apart: 1 };
  }

  #arrange() {
    if (!this.#room.width) return;
    /** @type {(count: number) => {places: {x: number, y: number}[], size: number, apart?: number}} */
    const fit = (count) => (this.tallied ? this.#crowd(count) : this.#fit(count));
    let shown = Math.min(this.#count, MOST);
    let { places, size, apart = 1 } = fit(shown);
    while (shown > 1 && (this.tallied ? apart < CROWDED : size < LEAST)) ({ places, size, apart = 1 } = fit(--shown));
    const counted = this.tallied && (shown < this.#count || apart < COUNTABLE);

    this.size = size;
    this.#tally.textContent = counted ? String(this.#count) : "";
    for (const gone of this.#things.splice(places.length)) gone.remove();
    while (this.#things.length < places.length) this.#things.push(this.element.appendChild(this.make()));
    set(this.element, { "--size": `${size}px` });
    places.forEach(({ x, y }, index) => set(this.#things[index], { "--x": x, "--y": y }));
  }
}
