// The dialog that puts a condition on the selection.

import { icon } from "../components/icons.js";
import { button, control, fields, form, formOf, input, menu, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { joined } from "../shared/words.js";
import { ruleSet } from "./game.js";
import { field, line } from "./layout.js";
import { closeIf, fight, openDialog, redraw, runForEach, state, stillInTheFight } from "./state.js";

const conditions = () => ruleSet()?.conditions ?? [];

/** @param {string} text */
const completed = (text) =>
  text.length > 1 ? conditions().find((each) => each.startsWith(text.toLowerCase())) : undefined;

export function openCondition() {
  /** @param {Values} values */
  const apply = ({ label, rounds, until, holder, damage, save }) => {
    const lasts = rounds ? `${rounds} rounds` : until;
    const rest = [
      lasts,
      holder && `concentration ${quote(holder)}`,
      damage && `damage ${damage}`,
      save && `save ${save}`,
    ];
    runForEach((name) => joined(["effect", name, quote(completed(label) ?? label), ...rest])).then(closeIf);
  };
  /**
   * A digit after the start of a known condition is its rounds.
   * @param {On<HTMLInputElement, KeyboardEvent>} event
   */
  const onkeydown = (event) => {
    const condition = completed(event.currentTarget.value.trim());
    if (!/^[0-9]$/.test(event.key) || !condition) return;
    event.currentTarget.value = condition;
    control(formOf(event), "rounds").focus();
  };
  let lasting = "until it is ended";
  /**
   * It lasts for rounds or until a turn, so giving one empties the other.
   * @param {OnForm} event
   */
  const oninput = ({ currentTarget, target }) => {
    const [rounds, until] = ["rounds", "until"].map((name) => control(currentTarget, name));
    if (target === rounds) until.value = "";
    if (target === until) rounds.value = "";
    const unit = rounds.value === "1" ? "round" : "rounds";
    lasting = rounds.value ? `for ${rounds.value} ${unit}` : until.value.replaceAll('"', "") || "until it is ended";
    redraw();
  };
  /** @type {Choice[]} */
  const turns = stillInTheFight().flatMap((name) =>
    ["start", "end"].map((edge) => [`until ${edge} of ${quote(name)}`, `${edge} of ${name}'s turn`]),
  );
  openDialog(`Condition on ${state.selected.join(", ")}`, () =>
    form(
      { class: "gm-stack", oninput },
      apply,
      line(
        field("Condition", input("label", { required: true, onkeydown, placeholder: "pr2 is prone, 2 rounds" })),
        field("Rounds", input("rounds", { type: "number", min: 1 })),
        field("Or until", menu({ name: "until" }, [["", "it is ended"], ...turns])),
      ),
      line(
        field("Concentration of", menu({ name: "holder" }, [["", "nobody"], ...stillInTheFight()])),
        field("Damage each turn", input("damage", { placeholder: "1d6 fire" })),
        field("Save that ends it", input("save", { placeholder: fight().details.example_save })),
      ),
      line(
        h("p", { class: "gm-grow" }, "Click one to apply it ", h("b", {}, lasting), ", or type one above."),
        submit("Apply"),
      ),
      h(
        "div",
        { class: "gm-conditions", "data-roam": true },
        conditions().map((label) =>
          button([icon(label), label], (event) => apply({ ...fields(formOf(event)), label })),
        ),
      ),
    ),
  );
}
