// The form that uses an ability: its slot, its targets and its amount.

import { button, form, input, menu, submit } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";

/** @typedef {(text: string) => unknown} Run */
/** @typedef {{name: string, level: number, targets: string[]}} Draft What has been picked so far for one ability. */

/**
 * @param {Server.Card} card
 * @returns {Draft}
 */
export const draftOf = ({ name, levels }) => ({ name, level: levels[0].level, targets: [] });

/**
 * A zone stands alone, and so does the one target of what takes only one.
 * @param {Server.Card} card
 * @param {string[]} picked
 * @param {Server.Target} target
 * @param {number | null} most
 */
function toggled(card, picked, { name, kind }, most) {
  if (picked.includes(name)) return picked.filter((each) => each !== name);
  if (kind === "zone" || most === 1) return [name];
  return [...picked.filter((one) => !card.targets.some((each) => each.name === one && each.kind === "zone")), name];
}

/**
 * @param {Server.Card} card
 * @param {Server.Level} level
 */
function hint({ needs_target, around_one }, { most_targets: most, rays }) {
  return joined([
    rays ? `${rays} to share among the targets.` : most && most > 1 && `Up to ${most}.`,
    around_one && "Pick a zone, one name for the melee around them, or several names.",
    !needs_target && "A target is optional.",
  ]);
}

/**
 * `change` is called with the draft as it should be drawn next.
 * @param {Server.Card} card
 * @param {Draft} draft
 * @param {(draft: Draft) => unknown} change
 * @param {Run} run
 * @param {(target: Server.Target) => Child} sign What stands before a target's name.
 */
export function abilityForm(card, draft, change, run, sign) {
  const { levels, targets } = card;
  // The fight goes on meanwhile, so a slot or a target that was picked may be gone.
  const level = levels.find((each) => each.level === draft.level) ?? levels[0];
  const picked = draft.targets.filter((name) => targets.some((each) => each.name === name));
  /** @param {Values} values */
  const use = ({ amount, edge }) =>
    run(
      joined([
        card.command,
        picked.length && `on ${picked.map(quote).join(", ")}`,
        level.level && `at level ${level.level}`,
        amount && `for ${amount}`,
        edge,
      ]),
    );
  /** @param {Server.Level} each */
  const slot = (each) =>
    button(
      each.level ? `Level ${each.level} (${each.left})` : "Again, with no slot",
      () => change({ ...draft, level: each.level }),
      { "aria-pressed": each === level },
    );
  /** @param {Server.Target} each */
  const target = (each) =>
    button(
      [sign(each), h("span", {}, each.name, h("small", {}, each.why_not ? "out of reach" : each.reasons.join("; ")))],
      () => change({ ...draft, targets: toggled(card, picked, each, level.most_targets) }),
      { key: `${each.kind} ${each.name}`, "aria-pressed": picked.includes(each.name), "data-kind": each.kind },
    );
  /**
   * @param {string} label
   * @param {Child} buttons
   */
  const row = (label, buttons) =>
    h("div", { key: label, class: "choice-row", role: "group", "aria-label": label }, buttons);
  return form(
    { key: card.name, class: "ability-form" },
    use,
    h("p", { class: "quiet" }, card.text),
    !card.played && h("p", {}, "Fracas only spends its use. The GM plays the rest by hand."),
    card.why_not && h("p", { key: "why", class: "refusal" }, prose(card.why_not)),
    levels.some((each) => each.level) && row("Slot", levels.map(slot)),
    targets.length > 0 && [h("p", { key: "hint" }, hint(card, level)), row("Targets", targets.map(target))],
    card.takes_amount &&
      h("label", { key: "amount" }, "Amount ", input("amount", { type: "number", min: 1, required: true })),
    card.attacks &&
      h(
        "label",
        { key: "edge" },
        "Add ",
        menu({ name: "edge" }, [
          ["", "nothing"],
          ["adv", "advantage"],
          ["dis", "disadvantage"],
        ]),
      ),
    submit(`${capital(card.verb)} ${card.name}`, { disabled: card.needs_target && !picked.length }),
  );
}
