// Someone's token: their picture, or initials on a colour, in a ring of their side's colour.

import { h } from "../shared/dom.js";
import { colourOf, numbered } from "../shared/words.js";
import { icon } from "./icons.js";

/** @typedef {{name: string, side: string, status?: string, picture?: string | null}} Someone */

// Foes are warm and the party is cool, so that a side can be told from across a room.
/** @type {Record<string, number[]>} */
const HUES = { party: [212, 190, 232, 168, 255, 148, 200], foes: [4, 20, 345, 32, 328, 12], other: [272, 292, 96, 50] };

/** @type {Record<string, string>} */
const FALLEN = { down: "dying", stable: "unconscious", dead: "dead", fled: "flee" };

/** @param {string} name */
function initials(name) {
  const words = name.split(/\s+/).filter(Boolean);
  const [first = "", second = ""] = words[0] ?? "";
  return words.length > 1 ? (first + [...words[words.length - 1]][0]).toUpperCase() : first.toUpperCase() + second;
}

/**
 * It is not read out and adds no text, so put the name beside it.
 * @param {Someone} who
 * @param {"tiny" | "small" | "medium" | "large" | "huge"} [size] 1.5, 2.1, 2.8, 4.2 or 6.4 em. --token sets another.
 * @param {{up?: boolean}} [state] Whoever is up has a gold halo.
 */
export function token(who, size = "medium", { up = false } = {}) {
  const { kind, number } = numbered(who.name);
  const name = kind || who.name;
  const hues = HUES[colourOf(who.side)];
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const fallen = FALLEN[who.status ?? ""];
  return h(
    "span",
    {
      class: "avatar",
      "aria-hidden": true,
      "data-size": size,
      "data-tone": colourOf(who.side),
      "data-initials": initials(name),
      "data-number": number || null,
      "data-halo": up,
      "data-fallen": Boolean(fallen),
      style: { "--hue": hues[hash % hues.length] },
    },
    who.picture && h("img", { src: who.picture, alt: "", draggable: "false" }),
    fallen && icon(fallen),
  );
}
