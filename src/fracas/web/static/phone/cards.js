// A character's cards, with their slots and targets, fetched again at each change to the fight.

import { fetchFrom, reachable, Unreachable } from "../shared/server.js";

let wanted = "";
/** @type {Server.Sheet | null} */
let fetched = null;

/**
 * Their latest cards, or null until the first have come. `redraw` is called when newer ones have.
 * @param {string} who
 * @param {number} revision
 * @param {() => unknown} redraw
 */
export function cardsOf(who, revision, redraw) {
  const key = `${revision} ${who}`;
  if (key !== wanted) {
    wanted = key;
    fetchFrom("sheet", { who }).then(
      (sheet) => {
        if (key !== wanted) return;
        fetched = sheet;
        redraw();
      },
      async (error) => {
        if (error instanceof Unreachable) await reachable();
        if (key === wanted) wanted = "";
        if (error instanceof Unreachable) redraw();
      },
    );
  }
  return fetched?.who === who ? fetched.cards : null;
}
