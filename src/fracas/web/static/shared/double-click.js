// A double click or tap counts once. By its second half the next turn, or another button, may be under the pointer.

import { isWithin } from "./dom.js";
import { remark } from "./remark.js";

const GAP = 400; // ms
const DRIFT = { mouse: 6, finger: 32 }; // px

/** @type {MouseEvent | null} The last click that counted, if it was on something that acts. */
let first = null;
let drift = DRIFT.mouse;
let downAgain = false;

/** @param {MouseEvent} event */
function follows(event) {
  return (
    first !== null &&
    event.timeStamp - first.timeStamp < GAP &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < drift
  );
}

addEventListener(
  "pointerdown",
  ({ pointerType }) => (drift = pointerType === "mouse" ? DRIFT.mouse : DRIFT.finger),
  true,
);

addEventListener(
  "mousedown",
  (event) => {
    downAgain = follows(event);
    if (downAgain) event.preventDefault(); // or it would take the focus from a form that the first half opened
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    if (event.detail === 0) return; // it came from a key
    if (downAgain || follows(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      remark("That double click counted once.");
    } else first = isWithin(event, "button, .map-ground, [data-aiming]") ? event : null;
    downAgain = false;
  },
  true,
);

// Whoever has typed in between means the next click.
for (const type of ["keydown", "input"]) addEventListener(type, () => (first = null), true);
