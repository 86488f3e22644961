// My character: the player's own token and sheet, to be changed.

import { characterForm } from "../components/character-form.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { sendTo } from "../shared/server.js";
import { sure } from "../shared/sure.js";

/** @type {(() => Child) | undefined} */
let drawForm;
let uploading = false;

/**
 * @param {Server.CombatantView} who
 * @param {Phone.Page} phone
 */
function ownToken(who, phone) {
  /** @param {File | null} file Null takes the picture away. */
  async function give(file) {
    uploading = true;
    phone.show({});
    const refusal = await sendTo("character/picture", file ?? {}, { remove: !file }).then(() => "", explain);
    uploading = false;
    phone.show({ refusal });
  }
  /** @param {On<HTMLInputElement>} event */
  function onchange({ currentTarget }) {
    const [file] = currentTarget.files ?? [];
    if (file) give(file);
    currentTarget.value = ""; // or the same file could not be chosen again
  }
  return h(
    "div",
    { class: "character-form" },
    h("h2", { class: "title wide" }, token(who, "small"), " ", who.name),
    h(
      "label",
      { class: "wide" },
      uploading ? "On its way…" : "A picture for your token",
      h("input", { type: "file", accept: "image/*", disabled: uploading, onchange }),
    ),
    who.picture && button("Remove the picture", () => give(null), { disabled: uploading }),
  );
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function ownCharacter({ you, view }, phone) {
  // Each time that it is opened, it starts from the sheet as it is.
  if (!drawForm || !find("#own-character"))
    drawForm = characterForm(false, phone.redraw, ({ remarks }) =>
      phone.show({ menu: null, verdict: ["Your sheet is saved.", ...remarks].join(" ") }),
    );
  const who = sure(view.combatants.find(({ name }) => name === you));
  return h("div", { id: "own-character", class: "held" }, ownToken(who, phone), drawForm());
}
