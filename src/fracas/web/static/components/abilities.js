// Someone's abilities, and the form that uses one, for the GM screen and for a phone.

import { button, form, input, menu, submit } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { fetchFrom, quote, reachable, Unreachable } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";

/** @typedef {(text: string) => unknown} Run */
/** @typedef {{name: string, level: number, targets: string[]}} Draft What has been picked so far for one ability. */

const PRESETS = { off: "When called out", once: "Preset until next turn", always: "Preset always" };

let wanted = "";
/** @type {Server.Sheet | null} */
let fetched = null;

/**
 * Their latest cards, or null until the first have come. `redraw` is called when newer ones have.
 * @param {string} who
 * @param {number} revision
 * @param {() => unknown} redraw
 */
export function cardsOf(who, revision, redraw) {
  const key = `${revision} ${who}`;
  if (key !== wanted) {
    wanted = key;
    fetchFrom("sheet", { who }).then(
      (sheet) => {
        if (key !== wanted) return;
        fetched = sheet;
        redraw();
      },
      async (error) => {
        if (error instanceof Unreachable) await reachable();
        if (key === wanted) wanted = "";
        if (error instanceof Unreachable) redraw();
      },
    );
  }
  return fetched?.who === who ? fetched.cards : null;
}

/** @param {Server.CombatantView} who */
export const slotChips = (who) =>
  Object.entries(who.spell_slots ?? {}).map(([level, [left, most]]) =>
    h(
      "span",
      { class: "chip", role: "img", "aria-label": `Level ${level} slots: ${left} of ${most}` },
      `L${level} ${"●".repeat(left)}${"○".repeat(most - left)}`,
    ),
  );

/**
 * @param {Server.Card} card
 * @param {Run} run
 */
export const presetButtons = ({ name, presets }, run) =>
  presets.length > 0 &&
  h(
    "div",
    { class: "choice-row", role: "group", "aria-label": `Preset ${name}` },
    presets.map(({ mode, command, chosen }) => button(PRESETS[mode], () => run(command), { "aria-pressed": chosen })),
  );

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
 * @param {(target: Server.Target) => Child} [sign] What stands before a target's name.
 */
export function abilityForm(card, draft, change, run, sign = () => null) {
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
