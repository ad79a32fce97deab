// No tap lands on something that has only just appeared.

export const GUARD = 400; // Milliseconds in which a second press belongs to the first.

let until = 0;
let timer = 0;
let early = false; // Whether the latest press began before what is under it now could be seen.
let changed = false; // Whether anything has appeared since the last click.
let mouse = false;

export function shield() {
  [until, early, changed] = [performance.now() + GUARD, true, true];
  lowerInTime();
}

function lowerInTime() {
  clearTimeout(timer);
  if (document.body.classList.toggle("shielded", performance.now() < until)) timer = setTimeout(lowerInTime, 15);
}

/** @param {PointerEvent} event */
function press(event) {
  [early, mouse] = [document.body.classList.contains("shielded"), event.pointerType === "mouse"];
}

/** @param {MouseEvent} event */
function click(event) {
  if (!event.detail) return; // From a key or a screen reader.
  // A double click may be slower than the guard.
  if (early || (mouse && changed && event.detail > 1)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  changed = false;
}

addEventListener("pointerdown", press, true);
addEventListener("click", click, true);
