// The faces of real dice. A d100 is rolled as two d10s, one for the tens and one for the units.

/** @typedef {"" | "tens" | "units"} Part Empty for any other die, which is whole. */

const PERCENTILE = 100;

/**
 * @param {number} sides
 * @returns {Part[]}
 */
export const partsOf = (sides) => (sides === PERCENTILE ? ["tens", "units"] : [""]);

/**
 * @param {number} sides
 * @param {Part} part
 */
export function facesOf(sides, part) {
  if (part === "tens") return Array.from({ length: 10 }, (_, at) => 10 * at);
  if (part === "units") return Array.from({ length: 10 }, (_, at) => at);
  return Array.from({ length: sides }, (_, at) => at + 1);
}

/**
 * @param {Part} part
 * @param {number} face
 */
export const printed = (part, face) => String(face).padStart(part === "tens" ? 2 : 1, "0");

/**
 * What a d100 shows, on which 00 and 0 are 100.
 * @param {number} tens
 * @param {number} units
 */
export const percentile = (tens, units) => tens + units || PERCENTILE;
