// The rarer commands, each as one row of a dialog.

import { form, input, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { statLabel } from "../shared/words.js";
import { edgeField, ruleSet } from "./game.js";
import { field, line } from "./layout.js";
import { fight, openDialog, runAndClose, state } from "./state.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {string} placeholder
 */
const text = (label, name, placeholder) => field(label, input(name, { required: true, placeholder }));
/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} [required]
 */
const number = (label, name, required = true) => field(label, input(name, { type: "number", min: 0, required }));
/** A test is rolled under a stat, so it has a modifier and no DC. */
const isTest = () => fight().details.stats.some((stat) => stat.tested);
const saveFields = () => [
  field(
    "Save",
    menu(
      { name: "stat" },
      (ruleSet()?.saves ?? []).map((name) => [name, statLabel(fight(), name)]),
    ),
  ),
  isTest() ? field("Modifier", input("dc", { pattern: "[+\\-][0-9]+", placeholder: "-2" })) : number("DC", "dc", false),
  edgeField(),
];

/**
 * @param {string} title
 * @param {Child[]} parts
 * @param {(given: Values) => string} command
 */
function row(title, parts, command) {
  /** @param {Values} given */
  const apply = (given) => runAndClose(command(given));
  return form({ key: title, class: parts.length > 2 && "wide" }, apply, line(parts, h("button", {}, title)));
}

export function openMore() {
  const { view } = fight(),
    names = state.selected.map(quote),
    all = names.join(", "),
    only = names.length === 1 && names[0];
  const others = view.combatants.map((who) => who.name).filter((name) => !state.selected.includes(name));
  const reactions = (state.catalog?.reactions ?? []).filter((each) => !each.names_an_ally).map((each) => each.name);
  /** @param {string} words */
  const heading = (words) => h("h3", { class: "caption" }, words);
  openDialog(`More for ${state.selected.join(", ")}`, () =>
    h(
      "div",
      { class: "gm-rares" },
      line(
        only && row("Reroll", [], () => `reroll ${only}`),
        row("Check morale", [], () => `morale ${all}`),
        row("Flee", [], () => `flee ${all}`),
        row("Show the true name", [], () => names.map((name) => `reveal ${name}`).join("\n")),
      ),
      heading("Saves and counters"),
      row(
        "Damage, half on a save",
        [text("Damage", "amount", "8d6 fire"), ...saveFields()],
        ({ amount, stat, dc, edge }) => `damage ${all} ${amount} save ${stat} ${dc} ${edge}`,
      ),
      row("Call for a save", saveFields(), ({ stat, dc, edge }) => `save ${all} ${stat} ${dc} ${edge}`),
      row(
        "Give a counter",
        [text("Counter", "label", "legendary"), number("How many", "most")],
        ({ label, most }) => `counter ${all} ${quote(label)} ${most}`,
      ),
      heading("Turns"),
      row("Ready", [text("Readied action", "what", "shoot whoever comes in")], ({ what }) => `${all}: ready ${what}`),
      only &&
        others.length > 0 &&
        row(
          "Swap places",
          [field("With", menu({ name: "other" }, others))],
          ({ other }) => `swap ${only} ${quote(other)}`,
        ),
      row(
        "Set their dice",
        [
          field(
            "Dice",
            menu({ name: "mode" }, [
              ["typed", "real dice"],
              ["auto", "rolled by Fracas"],
            ]),
          ),
        ],
        ({ mode }) => `dice ${all} ${mode}`,
      ),
      only &&
        view.props.faces.length > 0 &&
        row("Add a face to the die", [text("Face", "face", "tail whip")], ({ face }) => `${only}: face ${face}`),
      view.zones.length > 0 && [
        only &&
          others.length > 0 &&
          row(
            "Measure the range",
            [field("To", menu({ name: "other" }, others))],
            ({ other }) => `range ${only}, ${quote(other)}`,
          ),
        row(
          "React every turn",
          [field("Reaction", menu({ name: "reaction" }, reactions))],
          ({ reaction }) => `${all}: react ${reaction} always`,
        ),
        row("Provoke", [text("Unguarded deed", "what", "climb the wall")], ({ what }) => `${all}: provoke ${what}`),
      ],
      heading("The whole fight"),
      row(
        "Plan a wave",
        [
          number("In round", "round"),
          number("How many join", "count"),
          text("Of what", "kind", "Archer"),
          field("As", menu({ name: "how" }, [["", "seen"], "hidden"])),
          view.zones.length > 0 &&
            field(
              "Into",
              menu(
                { name: "zone" },
                view.zones.map((zone) => zone.name),
              ),
            ),
        ],
        ({ round, count, kind, how, zone }) =>
          `wave ${round}: add ${count} ${quote(kind)} ${how} ${zone ? `zone=${quote(zone)}` : ""}`,
      ),
      row(
        "Amend",
        [number("Log entry", "entry"), number("Right amount", "amount")],
        ({ entry, amount }) => `amend ${entry} ${amount}`,
      ),
    ),
  );
}
