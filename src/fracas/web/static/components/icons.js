// An icon for any condition, action, damage type or weapon.

import { h } from "../shared/dom.js";
import { ALSO, DRAWINGS } from "./drawings.js";

const BY_WORD = new Map([
  ...Object.entries(ALSO).flatMap(([name, words]) => words.split(" ").map((word) => pair(word, name))),
  ...Object.keys(DRAWINGS).map((name) => pair(name, name)),
]);
// These end longer words too: longsword, crossbow.
const ENDINGS = ["sword", "bow", "axe", "hammer", "staff", "club"];

/**
 * @param {string} word
 * @param {string} name
 * @returns {[string, string]}
 */
function pair(word, name) {
  return [word, name];
}

/**
 * The drawing for the first word that has one: "half cover", "Fire Bolt".
 * @param {string} name
 */
function drawingOf(name) {
  const words = name.toLowerCase().split(/[^a-z]+/);
  const known = words.find((word) => BY_WORD.has(word)) ?? ENDINGS.find((end) => words.some((w) => w.endsWith(end)));
  return known && BY_WORD.get(known);
}

/**
 * It is as large as the text, takes its colour, and is not read out: put words or an aria-label beside it.
 * @param {string} name
 * @param {...(string | null | undefined)} fallbacks Tried in turn: icon(spell.name, damageType, "spell").
 */
export function icon(name, ...fallbacks) {
  const drawn = [name, ...fallbacks].map((each) => drawingOf(each ?? "")).find(Boolean) ?? "condition";
  const [shape, lines] = DRAWINGS[drawn];
  return h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": drawn },
    shape && h("path", { class: "tinted", d: shape }),
    lines && h("path", { d: lines }),
  );
}
