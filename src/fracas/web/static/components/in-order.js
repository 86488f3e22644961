// Everyone in the order of their turns, for a phone and the shared display.

/** @typedef {{who: Server.CombatantView, step?: Server.StepView, first: boolean, up: boolean}} Row */

/**
 * Everyone once: at the turn that they have now or next, or else at their last. Those with none follow.
 * @param {Server.View} view
 * @returns {Row[]}
 */
export function inOrder(view) {
  /** @param {Server.CombatantView} who */
  const place = (who) => {
    const coming = view.steps.findIndex((step) => step.when !== "past" && step.who.includes(who.name));
    return coming >= 0 ? coming : view.steps.map((step) => step.who.includes(who.name)).lastIndexOf(true);
  };
  /** @param {{index: number}} row */
  const rank = ({ index }) => (index < 0 ? view.steps.length : index);
  const rows = view.combatants.map((who) => ({ who, index: place(who) })).sort((a, b) => rank(a) - rank(b));
  return rows.map(({ who, index }, row) => ({
    who,
    step: view.steps[index],
    first: index !== rows[row - 1]?.index,
    up: view.up.includes(who.name),
  }));
}
