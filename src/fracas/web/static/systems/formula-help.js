// What can go in a formula. A click puts it in the box.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { keysOf } from "./tables.js";

const FACTS = {
  hp: "hit points now",
  max_hp: "hit points when whole",
  damage: "hit points lost",
  round: "the round's number",
  hd: "a roll of the hit die",
  party: "1 for the party",
  foes: "1 for the foes",
  advantage: "1 with advantage on initiative",
  disadvantage: "1 with disadvantage",
  holds: "1 for whoever holds the object",
  spell_level: "of the spell that was declared",
};
const FUNCTIONS = {
  "count()": "how many of the side stand",
  "sum(dex)": "the side's total",
  "best(dex)": "the side's highest",
  "worst(dex)": "the side's lowest",
  "mean(dex)": "the side's average",
  "min(dex, 15)": "the lower",
  "max(dex, 5)": "the higher",
  "floor(dex / 2)": "rounded down",
  "ceil(dex / 2)": "rounded up",
  "abs(init)": "without its sign",
  "if(slow, 0, 5)": "one number or the other",
  "dice(level, 6)": "so many dice",
  "given(dex)": "1 if that stat was typed",
  "has(prone)": "1 under that effect",
  "declared(fast)": "1 if that word was declared",
};

/**
 * @param {import("./work.js").Work} work
 * @param {(piece: string) => void} insert
 */
export function formulaHelp(work, insert) {
  const { stats, flags } = work.format;
  const options = keysOf(work.get(["options"])).map((name) => `$${name}`);
  /** @param {string} words */
  const piece = (words) => button(words, () => insert(words), { class: "piece" });
  /**
   * @param {string} title
   * @param {string[]} pieces
   */
  const bare = (title, pieces) =>
    pieces.length > 0 && [h("p", { class: "caption" }, title), h("div", { class: "pieces" }, pieces.map(piece))];
  /**
   * @param {string} title
   * @param {Values} pieces
   */
  const explained = (title, pieces) => [
    h("p", { class: "caption" }, title),
    h(
      "ul",
      {},
      Object.entries(pieces).map(([words, meaning]) => h("li", {}, piece(words), ` ${meaning}`)),
    ),
  ];
  return h(
    "div",
    { key: "help", class: "formula-help" },
    h("p", {}, "Any other word is a stat of your own, such as noise. A comparison gives 1 or 0."),
    bare("Dice and signs", ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "+", "-", "*", "/", ">=", "<="]),
    bare("Stats", [...stats, ...keysOf(work.get(["tables"]))]),
    bare("1 for whoever is marked so", flags),
    bare("This system's options", options),
    explained("As things stand", FACTS),
    explained("Functions", FUNCTIONS),
  );
}
