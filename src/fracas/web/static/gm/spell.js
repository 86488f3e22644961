// The dialog for a spell or an item that has no card.

import { spellForm } from "../components/spell.js";
import { submit } from "../shared/controls.js";
import { field, line } from "./layout.js";
import { combatant, fight, openDialog, runAndClose } from "./state.js";

/**
 * @param {string} name
 * @param {string} verb
 */
export function openSpell(name, verb) {
  openDialog(`${name} ${verb}s`, () => {
    const caster = combatant(name);
    return (
      caster &&
      spellForm(fight(), caster, verb, {
        props: { class: "gm-stack" },
        field,
        finish: line(submit("Do it")),
        run: (text) => runAndClose(text),
      })
    );
  });
}
