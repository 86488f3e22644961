// My character: the player's own sheet, to be changed.

import { characterForm } from "../components/character-form.js";
import { find, h } from "../shared/dom.js";

/** @type {(() => Child) | undefined} */
let drawForm;

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function ownCharacter({ you }, phone) {
  // Each time that it is opened, it starts from the sheet as it is.
  if (!drawForm || !find("#own-character"))
    drawForm = characterForm(false, phone.redraw, ({ remarks }) =>
      phone.show({ menu: null, told: ["Your sheet is saved.", ...remarks].join(" ") }),
    );
  return h("div", { id: "own-character", class: "held" }, h("h2", { class: "title" }, you), drawForm());
}
