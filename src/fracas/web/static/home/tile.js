// What a large button or link on the home page has on it.

import { icon } from "../components/icons.js";
import { h } from "../shared/dom.js";

/**
 * For a `.choice-tile`.
 * @param {string} drawing
 * @param {string} title
 * @param {string} words
 */
export const tileFace = (drawing, title, words) => [
  h("span", { class: "sign" }, icon(drawing)),
  h("b", { class: "title" }, title),
  h("span", { class: "quiet" }, words),
];
