import { form, input, menu, submit, ticked } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { edgeField } from "./game.js";
import { field, line } from "./layout.js";
import { actor, combatant, openDialog, redraw, runAndClose, state, stillInTheFight } from "./state.js";

/**
 * @param {Server.AttackView} attack
 * @returns {Choice}
 */
const weaponChoice = ({ name, text }) => [name, text];

export function openAttack() {
  const aimed = state.selected.filter((name) => name !== actor());
  let by = actor() ?? stillInTheFight().find((name) => !aimed.includes(name)) ?? "";
  /**
   * @param {Values} values
   * @param {HTMLFormElement} element
   */
  const attack = ({ weapon, edge }, element) => {
    const targets = ticked(element, "target").map(quote).join(", ");
    runAndClose(`${quote(by)}: attack ${targets} ${weapon && `with ${quote(weapon)}`} ${edge}`);
  };
  /** @param {On<HTMLSelectElement>} event */
  const onchange = (event) => {
    by = event.currentTarget.value;
    redraw();
  };
  openDialog("Attack", () =>
    form(
      { class: "gm-stack" },
      attack,
      line(
        field("Attacker", menu({ value: by, onchange }, stillInTheFight())),
        field(
          "With",
          menu({ name: "weapon" }, [["", "whatever reaches"], ...(combatant(by)?.attacks ?? []).map(weaponChoice)]),
        ),
        edgeField(),
      ),
      h(
        "fieldset",
        { class: "gm-line" },
        h("legend", {}, "Targets"),
        stillInTheFight()
          .filter((name) => name !== by)
          .map((name) =>
            h(
              "label",
              { key: name },
              input("target", { type: "checkbox", value: name, checked: aimed.includes(name) }),
              name,
            ),
          ),
      ),
      line(submit("Attack")),
    ),
  );
  // In a box, unlike a menu, Enter attacks.
  (find('dialog [name="target"]:checked') ?? find('dialog [name="target"]'))?.focus();
}
