// The dialogs that act on the selection.

import { icon } from "../components/icons.js";
import { spellForm } from "../components/spell.js";
import { button, control, fields, form, formOf, input, menu, submit, ticked } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { isOut, joined } from "../shared/words.js";
import { attackBox, ruleSet, statBoxes, typedStats } from "./game.js";
import { field, line } from "./layout.js";
import { actor, closeIf, combatant, fight, openDialog, redraw, run, runForEach, state } from "./state.js";

const STACK = { class: "gm-stack" };
/** @type {Choice[]} */
export const EDGES = [
  ["", "normal"],
  ["adv", "advantage"],
  ["dis", "disadvantage"],
];

const everyone = () =>
  fight()
    .view.combatants.filter((who) => !isOut(who))
    .map((who) => who.name);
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
    lasting = rounds.value
      ? `for ${rounds.value} round${rounds.value === "1" ? "" : "s"}`
      : until.value.replaceAll('"', "") || "until it is ended";
    redraw();
  };
  /** @type {Choice[]} */
  const turns = everyone().flatMap((name) =>
    ["start", "end"].map((edge) => [`until ${edge} of ${quote(name)}`, `${edge} of ${name}'s turn`]),
  );
  openDialog(`Condition on ${state.selected.join(", ")}`, () =>
    form(
      { ...STACK, oninput },
      apply,
      line(
        field("Condition", input("label", { required: true, onkeydown, placeholder: "pr2 is prone, 2 rounds" })),
        field("Rounds", input("rounds", { type: "number", min: 1 })),
        field("Or until", menu({ name: "until" }, [["", "it is ended"], ...turns])),
      ),
      line(
        field("Concentration of", menu({ name: "holder" }, [["", "nobody"], ...everyone()])),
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

/**
 * @param {Server.AttackView} attack
 * @returns {Choice}
 */
const weaponChoice = ({ name, text }) => [name, text];

export function openAttack() {
  const aimed = state.selected.filter((name) => name !== actor());
  let by = actor() ?? everyone().find((name) => !aimed.includes(name)) ?? "";
  /**
   * @param {Values} values
   * @param {HTMLFormElement} element
   */
  const attack = ({ weapon, edge }, element) => {
    const targets = ticked(element, "target").map(quote).join(", ");
    run(`${quote(by)}: attack ${targets} ${weapon && `with ${quote(weapon)}`} ${edge}`).then(closeIf);
  };
  /** @param {On<HTMLSelectElement>} event */
  const onchange = (event) => {
    by = event.currentTarget.value;
    redraw();
  };
  openDialog("Attack", () =>
    form(
      STACK,
      attack,
      line(
        field("Attacker", menu({ value: by, onchange }, everyone())),
        field(
          "With",
          menu({ name: "weapon" }, [["", "whatever reaches"], ...(combatant(by)?.attacks ?? []).map(weaponChoice)]),
        ),
        field("Roll", menu({ name: "edge" }, EDGES)),
      ),
      h(
        "fieldset",
        { class: "gm-line" },
        h("legend", {}, "Targets"),
        everyone()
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
        props: STACK,
        field,
        finish: line(submit("Do it")),
        run: (text) => run(text).then(closeIf),
      })
    );
  });
}

/**
 * Hit points under a new maximum, with the damage taken so far. It drops nobody, and raises nobody.
 * @param {Server.CombatantView} who
 * @param {string} most
 */
function withMaximum(who, most) {
  if (who.hp === 0) return `0/${most}`;
  return `${Math.max(1, Number(most) - (who.damage ?? 0))}/${most}`;
}

export function openEdit() {
  const { zones } = fight().view,
    { stats, hit_points } = fight().details,
    who = state.selected.length === 1 ? combatant(state.selected[0]) : null;
  /** @param {Values} values */
  const save = ({ name, zone, more, note, alias, attack, most, hp, ac, dex, status, ...rest }) => {
    const given = {
      hp,
      ac,
      dex,
      status,
      ...Object.fromEntries(typedStats(rest).map(([key, value]) => [key, quote(value)])),
      note: note && quote(note),
      alias: alias && quote(alias),
      attack: attack && quote(attack),
    };
    const changes = [
      ...Object.entries(given)
        .filter(([, value]) => value)
        .map(([key, value]) => `${key}=${value}`),
      more,
    ]
      .join(" ")
      .trim();
    const lines = state.selected
      .map(quote)
      .flatMap((each, index) => [
        most && `set ${each} hp=${withMaximum(sure(combatant(state.selected[index])), most)}`,
        changes && `set ${each} ${changes}`,
        zone && `place ${each} ${quote(zone)}`,
        name && `rename ${each} ${quote(name)}`,
      ])
      .filter(Boolean);
    if (lines.length) run(lines.join("\n")).then(closeIf);
    else closeIf(true);
  };
  /**
   * @param {string} text
   * @param {string} name
   * @param {string | number | null | undefined} now
   */
  const box = (text, name, now) => field(text, input(name, { placeholder: now }));
  /** @type {Choice} */
  const same = ["", "unchanged"];
  openDialog(`Edit ${state.selected.join(", ")}`, () =>
    form(
      STACK,
      save,
      h("p", { class: "quiet" }, "What you leave empty stays as it is."),
      line(
        who && box("Name", "name", who.name),
        box(hit_points, "hp", who?.hp),
        field("Maximum", input("most", { type: "number", min: 1, placeholder: who?.max_hp })),
        !stats.length && [box("Armour class", "ac", who?.ac), box("Dexterity", "dex", who?.stats?.dex)],
      ),
      stats.length > 0 &&
        line(
          statBoxes(who),
          stats
            .filter((stat) => stat.yes_or_no)
            .map(({ name, label }) => field(label, menu({ name: `stat:${name}` }, [same, "yes", "no"]))),
        ),
      line(
        field("Status", menu({ name: "status" }, [same, "up", "down", "stable", "dead", "fled"])),
        zones.length > 0 && field("Zone", menu({ name: "zone" }, [same, ...zones.map((zone) => zone.name)])),
        attackBox(),
      ),
      line(
        box("Note", "note", who?.note),
        box("Players know them as", "alias", who?.alias),
        box("Other stats and flags", "more", "morale=8 surprised"),
      ),
      line(submit("Save")),
    ),
  );
}
