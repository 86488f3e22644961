// The parts of a stat block, set as a book sets it, for a fight and for the library.

import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";

const HEADINGS = {
  trait: "Traits",
  action: "Actions",
  "bonus action": "Bonus actions",
  free: "Features",
  reaction: "Reactions",
  spell: "Spells",
  legendary: "Legendary actions",
  lair: "Lair actions",
};

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Two letters are initials: CR, Spell DC.
 * @param {string} label
 */
export const titled = (label) =>
  capital(
    label
      .split(" ")
      .map((word) => (word.length === 2 && word !== "to" ? word.toUpperCase() : word))
      .join(" "),
  );

/**
 * @param {string} label
 * @param {Child} value
 */
export const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/**
 * @typedef {object} Printed
 * @property {string} kind Such as "large beast".
 * @property {HTMLElement[]} lines Facts above the columns.
 * @property {HTMLElement[]} columns
 * @property {HTMLElement[]} more
 * @property {(part: string) => HTMLElement[]} entries Those under each heading.
 * @property {string | null | undefined} text
 */

/**
 * @param {Printed} parts
 * @param {Props<HTMLElement>} [props]
 */
export function printed({ kind, lines, columns, more, entries, text }, props = {}) {
  return h(
    "article",
    { class: "printed", "aria-label": "Stat block", ...props },
    kind && h("p", { key: "kind" }, h("i", {}, capital(kind))),
    lines.length > 0 && h("dl", { class: "printed-facts", key: "lines" }, lines),
    columns.length > 0 && h("dl", { class: "printed-scores", key: "scores" }, columns),
    more.length > 0 && h("dl", { class: "printed-facts", key: "more" }, more),
    Object.entries(HEADINGS).map(([part, heading]) => {
      const own = entries(part);
      return own.length > 0 && h("section", { key: part }, h("h3", {}, heading), own);
    }),
    text && h("p", { class: "printed-text", key: "text" }, text),
  );
}
