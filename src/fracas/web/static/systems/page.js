// What the Systems page's three faces share: the list, one system explained, and the editor.

import { askFirst } from "../preparing/asking.js";
import { addressOf, frame, heading } from "../preparing/frame.js";
import { h } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { fetchFrom, sendTo } from "../shared/server.js";

/** @type {() => Child} */
let face = () => heading("Systems", "");

export const { attempt, refusal } = attempts(render);

export function render() {
  frame("systems", refusal(), face());
}

/** @param {typeof face} next */
export function show(next) {
  face = next;
  render();
}

/**
 * A way to another face of this page, which looks like a button.
 * @param {Child} words
 * @param {Values} query
 * @param {boolean} [primary]
 */
export const linkButton = (words, query, primary = false) =>
  h("a", { class: primary ? "link-button primary" : "link-button", href: addressOf("systems", query) }, words);

export const wayBack = () => h("a", { key: "back", class: "back", href: addressOf("systems") }, "‹ All systems");

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * Gives whether it was removed.
 * @param {{id: string, name: string}} system
 */
export async function remove({ id, name }) {
  const { names } = await fetchFrom("systems/dependants", { id });
  const needed = names.length > 0 ? ` Without it, these stop working: ${names.join(", ")}.` : "";
  const consequence = `This can't be undone. Fights that use it have their own copy.${needed}`;
  if (!(await askFirst(`Remove ${name}?`, consequence, "Remove"))) return false;
  await sendTo("systems/remove", { id });
  return true;
}
