// The boxes of a creature, under any rules. A page that uses it links library/creature-form.css.
// The server fills it with `form_of` and reads it with `creature_from`, in home/bestiary/form.py.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { button, input, menu } from "../shared/controls.js";
import { findAll, h } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { fetchFrom } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { abilityLine } from "./ability-line.js";

/**
 * @typedef {object} Setting
 * @property {Server.CreatureLayout[]} layouts
 * @property {Server.Phrases[]} phrases
 * @property {Values} mistakes
 * @property {Server.Explained[][]} understood For each ability, as "library/creature/read" gives it.
 * @property {() => void} changed It has to draw the form again.
 */

/** What the form needs of the server. */
export async function fetchLayouts() {
  const [layouts, phrases] = await Promise.all([fetchFrom("library/layouts"), fetchFrom("library/phrases")]);
  return { layouts, phrases };
}

/**
 * @param {Server.CreatureForm["rules"]} rules
 * @returns {Server.CreatureForm}
 */
export const emptyCreature = (rules) => ({
  ...{ name: "", rules, source: "", figures: {}, more: [], flags: [], attacks: [], abilities: [] },
  ...{ knows: [], spell_slots: "", counters: [], text: "" },
});

/** @returns {Server.AttackRow} */
const emptyAttack = () => ({
  ...{ name: "", bonus: "", damage: "", damage_type: "", range: "", swings: "" },
  ...{ reach: false, special: "", rider: "" },
});
const emptyRow = () => ({ name: "", text: "" });

/**
 * A stat that has no box under the new rules goes among the others, so that none is lost.
 * @param {Server.CreatureForm} creature
 * @param {Server.CreatureLayout} layout
 */
function putUnder(creature, layout) {
  const keys = layout.groups.flatMap(({ boxes }) => boxes.map(({ key }) => key));
  const rows = [...Object.entries(creature.figures).map(([name, text]) => ({ name, text })), ...creature.more];
  const boxed = rows.filter((row) => keys.includes(row.name) && row === rows.find(({ name }) => name === row.name));
  creature.rules = layout.rules;
  creature.figures = Object.fromEntries(boxed.map(({ name, text }) => [name, text]));
  creature.more = rows.filter((row) => !boxed.includes(row));
}

/**
 * @param {Server.CreatureForm} creature It is changed in place.
 * @param {Setting} setting
 */
export function creatureFields(creature, setting) {
  const { layouts, mistakes, changed } = setting;
  const layout = sure(layouts.find((each) => each.rules === creature.rules));

  /**
   * @param {string} name As the server names its mistake. Its last part is the key in `holder`.
   * @param {string} label
   * @param {object} holder
   * @param {Props<HTMLInputElement>} [more]
   * @param {string} [hint]
   */
  function box(name, label, holder, more = {}, hint = "") {
    const key = sure(last(name.split(".")));
    /** @param {On<HTMLInputElement>} event */
    const oninput = ({ currentTarget }) => set(holder, key, currentTarget.value);
    const value = Reflect.get(holder, key) ?? "";
    return field(name, label, mistakes, (props) => input(name, { ...props, ...more, value, oninput }), hint);
  }

  /**
   * @param {object} holder
   * @param {string} key
   * @param {string | boolean | string[]} value
   */
  function set(holder, key, value) {
    if (holder === creature.figures && !value) Reflect.deleteProperty(holder, key);
    else Reflect.set(holder, key, value);
    changed();
  }

  /**
   * @param {string} label
   * @param {boolean} checked
   * @param {(on: boolean) => void} turn
   */
  const tick = (label, checked, turn) =>
    h(
      "label",
      { key: label, class: "library-tick" },
      h("input", { type: "checkbox", checked, onchange: ({ currentTarget }) => turn(currentTarget.checked) }),
      label,
    );

  /** @param {Server.CreatureBox} each */
  function figure({ key, label, hint, choices, tick: ticked }) {
    const { figures } = creature;
    if (ticked) return tick(label, Boolean(figures[key]), (on) => set(figures, key, on ? "1" : ""));
    if (!choices.length) return box(`figures.${key}`, label, figures, {}, hint);
    return field(`figures.${key}`, label, mistakes, (props) =>
      menu({ ...props, value: figures[key] ?? "", onchange: (event) => set(figures, key, event.currentTarget.value) }, [
        ["", "–"],
        ...choices,
      ]),
    );
  }

  /**
   * @param {string} title
   * @param {...Child} content
   */
  const group = (title, ...content) =>
    h("fieldset", { key: title, class: "panel" }, h("legend", { class: "title" }, title), content);

  /**
   * @template Row
   * @param {string} noun
   * @param {Row[]} list
   * @param {() => Row} empty
   * @param {(row: Row, index: number) => Child} draw
   */
  function rows(noun, list, empty, draw) {
    const add = () => {
      list.push(empty());
      changed();
      last(findAll(`[data-row="${noun}"]`))
        ?.querySelector("input")
        ?.focus();
    };
    /** @param {number} index */
    const remove = (index) => {
      list.splice(index, 1);
      changed();
      findAll(`[data-adds="${noun}"]`)[0]?.focus({ preventScroll: true });
    };
    return [
      h(
        "div",
        { key: noun, class: "creature-rows", "data-rows": noun, hidden: !list.length },
        list.map((row, index) =>
          h(
            "div",
            { role: "group", "aria-label": `${noun} ${index + 1}`, "data-row": noun },
            draw(row, index),
            button(icon("close"), () => remove(index), { class: "plain", "aria-label": `Remove ${noun} ${index + 1}` }),
          ),
        ),
      ),
      button([icon("add"), `Add ${noun}`], add, { key: `add ${noun}`, "data-adds": noun }),
    ];
  }

  /**
   * @param {Server.AttackRow} row
   * @param {number} index
   */
  function attack(row, index) {
    const at = `attacks.${index}`;
    return h(
      "div",
      { class: "creature-attack" },
      box(`${at}.name`, "Attack", row, { list: "weapons" }),
      box(`${at}.bonus`, "To hit", row),
      box(`${at}.damage`, "Damage", row),
      box(`${at}.damage_type`, "Damage type", row, { list: "damage-types" }),
      box(`${at}.range`, "Range in feet", row),
      box(`${at}.swings`, "Times", row),
      box(`${at}.rider`, "On a hit, also", row, { placeholder: "such as: save str 11 or prone" }),
      box(`${at}.special`, "Special", row, {
        placeholder: `such as: ${layout.weapons.length ? "damage +1" : "magical"}`,
      }),
      tick("Reach", row.reach, (on) => set(row, "reach", on)),
    );
  }

  /**
   * @param {string} part
   * @param {[string, string]} labels
   * @param {Props<HTMLInputElement>} [more]
   * @returns {(row: Server.NamedRow, index: number) => Child}
   */
  const pair = (part, labels, more) => (row, index) =>
    h(
      "div",
      { class: "creature-pair" },
      box(`${part}.${index}.name`, labels[0], row, more),
      box(`${part}.${index}.text`, labels[1], row),
    );

  /**
   * @param {string} id
   * @param {string[]} values
   */
  const offered = (id, values) =>
    h(
      "datalist",
      { id, key: id },
      values.map((value) => h("option", { value })),
    );

  /** @param {On<HTMLSelectElement>} event */
  const changeRules = ({ currentTarget }) => {
    putUnder(creature, layouts[currentTarget.selectedIndex]);
    changed();
  };

  return h(
    "div",
    { class: "creature-form" },
    h(
      "div",
      { class: "panel creature-names" },
      box("name", "Name", creature, { "data-first": true }),
      field("rules", "Rules", mistakes, (props) =>
        menu(
          { ...props, value: creature.rules, onchange: changeRules },
          layouts.map((each) => [each.rules, each.name]),
        ),
      ),
      box("source", "Source", creature, { placeholder: "my own" }),
    ),
    layout.groups.map(({ title, boxes, narrow }) =>
      group(title, h("div", { class: "fields", "data-narrow": narrow, "data-wide": boxes[0].wide }, boxes.map(figure))),
    ),
    group("Attacks", rows("attack", creature.attacks, emptyAttack, attack)),
    group(
      "Abilities and traits",
      rows("ability", creature.abilities, emptyRow, (row, index) =>
        h(
          "div",
          { class: "creature-ability" },
          box(`abilities.${index}.name`, "Ability", row),
          abilityLine(`abilities.${index}.text`, row, setting, setting.understood[index] ?? []),
        ),
      ),
    ),
    group(
      "Spells and features from the books",
      rows(
        "spell",
        creature.knows,
        () => "",
        (_, index) => box(`knows.${index}`, `Spell ${index + 1}`, creature.knows, { list: "spells" }),
      ),
      box("spell_slots", "Spell slots", creature, {}, "From level 1 up, as in 4/3/2. Or write 3/day after a spell."),
    ),
    group(
      "More",
      rows("stat", creature.more, emptyRow, pair("more", ["Stat", "Value"], { list: "other-stats" })),
      rows("counter", creature.counters, emptyRow, pair("counters", ["Counter", "Count"], { list: "counters" })),
      h(
        "div",
        { class: "row creature-flags" },
        layout.flags.map(({ key, label }) =>
          tick(label, creature.flags.includes(key), (on) =>
            set(creature, "flags", [...creature.flags.filter((each) => each !== key), ...(on ? [key] : [])].sort()),
          ),
        ),
      ),
      field("text", "Notes", mistakes, (props) =>
        h("textarea", {
          ...props,
          rows: 5,
          value: creature.text,
          oninput: ({ currentTarget }) => set(creature, "text", currentTarget.value),
        }),
      ),
    ),
    offered("weapons", layout.weapons),
    offered("damage-types", layout.damage_types),
    offered("spells", creature.knows.length ? layout.spells : []),
    offered("other-stats", layout.other_stats),
    offered("counters", ["legendary"]),
  );
}
