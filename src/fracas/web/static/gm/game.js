// What the fight's rules call things, and the boxes for the stats that they read.

import { input, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { field } from "./layout.js";
import { fight, state } from "./state.js";

const ARMOUR = "armour_points";

export const ruleSet = () => state.catalog?.rule_sets.find(({ id }) => id === fight().view.rules);

/**
 * Each is named `stat:` and the word that `add` takes.
 * @param {Server.CombatantView | null} [who] whose present numbers they show
 */
export function statBoxes(who) {
  const parts = ruleSet()?.armour_by_place ?? [];
  return fight()
    .details.stats.filter((stat) => !stat.yes_or_no)
    .map(({ name, label }) => {
      if (name !== ARMOUR || !parts.length)
        return field(label, input(`stat:${name}`, { class: "gm-narrow", placeholder: who?.stats?.[name] }));
      const placeholder = who ? (who.stats?.armour ?? who.stats?.[name]) : "2, or 1/0/leather/0";
      return field(`${label}, or ${parts.join("/")}`, input(`stat:${name}`, { placeholder }));
    });
}

export const edgeField = () =>
  field(
    "Roll",
    menu({ name: "edge" }, [
      ["", "normal"],
      ["adv", "advantage"],
      ["dis", "disadvantage"],
    ]),
  );

/** With the game's weapons to pick from. */
export function attackBox() {
  const rules = ruleSet();
  return [
    field(
      "Attack",
      input("attack", { placeholder: rules?.example_attack, list: rules?.weapons.length ? "arms" : null }),
    ),
    h(
      "datalist",
      { id: "arms" },
      rules?.weapons.map((value) => h("option", { value })),
    ),
  ];
}

/**
 * @param {Values} typed
 * @returns {[string, string][]} those of `statBoxes` and their like that were filled in
 */
export const typedStats = (typed) =>
  Object.entries(typed)
    .filter(([key, value]) => key.startsWith("stat:") && value)
    .map(([key, value]) => [key.slice("stat:".length), value]);
