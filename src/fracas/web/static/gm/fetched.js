// What is fetched apart from the snapshot, and again whenever the fight changes.

import { fetchFrom, reachable, Unreachable } from "../shared/server.js";
import { fight, redraw } from "./state.js";

const KEPT = 6; // answers for each path

let onTheirWay = 0;

export const isFetching = () => onTheirWay > 0;

/** A step brings several answers, and each draw is of the whole page. */
const drawOnceAllAreIn = () => isFetching() || redraw();

/**
 * Gives a function to call while drawing. That gives the latest answer to a query, which until the next has come
 * may be from before the last step, or null while there is none.
 * @template {keyof Server.Gets} Path
 * @param {Path} path
 * @returns {(query: Query) => Server.Gets[Path] | null}
 */
function following(path) {
  /** @type {Map<string, {revision: number, answer: Server.Gets[Path] | null}>} The last to be used comes last. */
  const known = new Map();
  return (query) => {
    const key = JSON.stringify(query),
      { revision } = fight(),
      entry = known.get(key) ?? { revision: -1, answer: null };
    known.delete(key);
    known.set(key, entry);
    if (known.size > KEPT) known.delete([...known.keys()][0]);
    if (entry.revision === revision) return entry.answer;
    // One that nobody looked at during the steps between could be far out of date.
    if (entry.revision < revision - 1) entry.answer = null;
    entry.revision = revision;
    onTheirWay++;
    fetchFrom(path, query)
      .finally(() => onTheirWay--)
      .then(
        (answer) => {
          if (entry.revision === revision) entry.answer = answer;
          drawOnceAllAreIn();
        },
        async (error) => {
          if (entry.revision !== revision) return drawOnceAllAreIn();
          if (error instanceof Unreachable) {
            await reachable();
            entry.revision = -1;
          } else entry.answer = null;
          drawOnceAllAreIn();
        },
      );
    return entry.answer;
  };
}

const offers = following("offers"),
  hands = following("hand");

export const aimingOf = following("aiming");

/** @param {string | null} actor */
export const offersOf = (actor) => (actor && offers({ actor })) || [];

/** @param {string} who */
export const handOf = (who) => hands({ who });
