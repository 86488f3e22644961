// A buzz when the fight waits for this player. Safari has none.

const QUIET = "fracas.quiet";
const PATTERN = [120, 80, 120]; // ms

export const canBuzz = "vibrate" in navigator;
let on = true;
try {
  on = !localStorage.getItem(QUIET);
} catch {
  // A browser may refuse storage, and then the choice lasts as long as the page.
}

export const isBuzzing = () => on;

export function buzz() {
  if (canBuzz && on) navigator.vibrate(PATTERN);
}

/** @param {boolean} wanted */
export function setBuzzing(wanted) {
  on = wanted;
  buzz();
  try {
    localStorage.setItem(QUIET, wanted ? "" : "yes");
  } catch {
    // As above.
  }
}
