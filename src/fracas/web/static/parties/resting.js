// A long rest can't be undone, so it is asked about first.

import { askFirst } from "../preparing/asking.js";

/** @param {string} party */
export const askBeforeRest = (party) =>
  askFirst(`A long rest for ${party}?`, "The living get back all their hit points, slots and uses.", "Rest");
