// A thing that one can do, as a card to press. Lay several out in an element of the class "hand".

import { h } from "../shared/dom.js";
import { icon } from "./icons.js";

const MOST_PIPS = 8;

/**
 * Uses or slots: full ones are left, and hollow ones spent. Too many to take in are a figure.
 * @param {number} left
 * @param {number} most
 */
export function pips(left, most) {
  const count = Math.max(left, most);
  return h(
    "span",
    { class: "pips", role: "img", "aria-label": `${left} of ${most} left` },
    count > MOST_PIPS
      ? `${left}/${most}`
      : Array.from({ length: count }, (_, n) => h("i", { "data-spent": n >= left })),
  );
}

/**
 * @typedef {object} Face
 * @property {string} title
 * @property {string | Node} [icon] A name for icon(), tried if the title has no icon of its own; or any element.
 * @property {Child[]} [figures] "+5 to hit", "2d6 fire".
 * @property {Child} [tag] What it costs: "bonus action", "level 3".
 * @property {Child} [note] A line at the foot, such as why it can't be used.
 * @property {{left: number, most: number} | null} [uses]
 * @property {string | null} [tone] A data-tone: a damage type, "magic", "good".
 * @property {boolean} [pressed]
 * @property {boolean} [spent] Drawn as unusable, though it can still be pressed.
 */

/**
 * @param {Face} face
 * @param {Props<HTMLButtonElement>} [props] The button's own: key, onclick, disabled.
 */
export function card({ title, icon: sign, figures = [], tag, note, uses, tone, pressed, spent = false }, props = {}) {
  const shown = figures.filter(Boolean);
  return h(
    "button",
    {
      type: "button",
      class: "play-card",
      "data-tone": tone ?? "",
      "aria-pressed": pressed,
      "data-spent": spent,
      ...props,
    },
    h("span", { class: "emblem" }, sign instanceof Node ? sign : icon(title, sign, "feature")),
    h(
      "span",
      { class: "card-words" },
      h("b", {}, title),
      shown.length > 0 &&
        h(
          "span",
          { class: "card-figures" },
          shown.map((figure) => [" ", h("span", {}, figure)]),
        ),
      Boolean(tag || uses) &&
        h("span", { class: "card-cost" }, " ", h("span", {}, tag), uses && pips(uses.left, uses.most)),
      Boolean(note) && h("small", {}, " ", note),
    ),
  );
}
