// Ask before something is destroyed.

import { button } from "../shared/controls.js";
import { h, patch } from "../shared/dom.js";
import { hideModal, showModal, trapKeys } from "../shared/modal.js";
import { framed } from "./frame.js";

const dialog = h("dialog", { class: "question", role: "alertdialog", "aria-labelledby": "question" });
/** @type {(yes: boolean) => void} */
let settle = () => {};

document.body.append(dialog, h("div", { class: "backdrop", onclick: () => answer(false) }));
trapKeys(dialog, () => answer(false));

/** @param {boolean} yes */
function answer(yes) {
  hideModal(dialog, framed);
  settle(yes);
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes What the button does: "Remove".
 * @param {string} [no]
 * @returns {Promise<boolean>}
 */
export function askFirst(question, consequence, yes, no = "Cancel") {
  patch(
    dialog,
    h("h2", { id: "question", class: "title" }, question),
    h("p", {}, consequence),
    h(
      "div",
      { class: "row" },
      button(no, () => answer(false), { autofocus: true }),
      button(yes, () => answer(true), { class: "danger" }),
    ),
  );
  showModal(dialog, framed);
  return new Promise((resolve) => (settle = resolve));
}
