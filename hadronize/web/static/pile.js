// Round things, heaped as large as their box allows. Where they would be specks, there is one and a count.

import { h, range, set } from "./dom.js";

const LEAST = 15; // Pixels across, for a letter to be read.
const MOST = 60; // Things.
const RISE = 0.86; // Of a row that rests in the hollows of the one below.

/**
 * @param {number} count
 * @param {number} base
 */
const isPyramid = (count, base) => count <= (base * (base + 1)) / 2;

/**
 * Each one's place, in diameters from the middle of the floor.
 * @param {number} count
 * @param {number} base How many lie on the floor.
 */
function heap(count, base) {
  const places = [];
  for (let row = 0; places.length < count; row++) {
    const room = Math.max(1, base - (isPyramid(count, base) ? row : row % 2));
    const here = Math.min(room, count - places.length);
    const left = Math.floor((room - here) / 2) - (room - 1) / 2;
    places.push(...range(here).map((column) => ({ x: left + column, y: row * (base > 1 ? RISE : 1) })));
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
   * @param {boolean} tallied Whether it gives the count when they do not all fit. Otherwise it shows as many as do.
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

  /** Where things fly to, and from. */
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
    // The largest, and of those the steepest pyramid.
    return (
      tried.sort((one, other) => other.size - one.size || +other.pyramid - +one.pyramid)[0] ?? {
        places: [],
        size: usual,
      }
    );
  }

  #arrange() {
    if (!this.#room.width) return;
    let shown = Math.min(this.#count, MOST);
    let { places, size } = this.#fit(shown);
    while (shown > 1 && size < LEAST) ({ places, size } = this.#fit((shown = this.tallied ? 1 : shown - 1)));
    const counted = this.tallied && shown < this.#count;
    if (counted) ({ places, size } = { ...this.#fit(1), places: [{ x: -0.55, y: 0 }] });

    this.size = size;
    this.#tally.textContent = counted ? String(this.#count) : "";
    for (const gone of this.#things.splice(places.length)) gone.remove();
    while (this.#things.length < places.length) this.#things.push(this.element.appendChild(this.make()));
    set(this.element, { "--size": `${size}px` });
    places.forEach(({ x, y }, index) => set(this.#things[index], { "--x": x, "--y": y }));
  }
}
