// The order of the round, with everyone who has no place in it below.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { cardOf } from "../shared/playing-cards.js";
import { openAdd } from "./add.js";
import { held, isAiming } from "./aim.js";
import { oddsButton, oddsPanel } from "./odds.js";
import { rowsOf } from "./rows.js";
import { combatant, run } from "./state.js";

/** @typedef {Server.StepView & {short: string | null}} Step With no `short` label, its label heads a band. */

/** @type {Record<string, string>} */
const MODES = { pick: " · one of these", simultaneous: " · all at once" };

/**
 * A count or a card goes beside the name.
 * @param {string} text
 * @param {Server.Label} label
 */
function shortLabel(text, label) {
  const { face, suit } = cardOf(label);
  if (suit || label.rank === "joker") return face + suit;
  return text.length <= 3 || label.is_number ? text : null;
}

/** @param {Step} step */
const isBand = (step) => step.short === null;

/**
 * A turn that is past gives way to the same combatant's later one, so that a long round still fits.
 * @param {Shown} shown
 * @returns {Step[]}
 */
function placedSteps({ view, details }) {
  const lastTurn = new Map(view.steps.flatMap((step, index) => step.who.map((name) => [name, index])));
  return view.steps.map((step, index) => {
    const who = step.who.filter((name) => step.when !== "past" || lastTurn.get(name) === index);
    return { ...step, who, short: shortLabel(step.label, details.labels[index]) };
  });
}

/** @param {Server.View} view */
function unplacedSteps(view) {
  const placed = new Set(view.steps.flatMap((step) => step.who));
  const rest = view.combatants.filter((who) => !placed.has(who.name));
  /**
   * @param {string} label
   * @param {Server.CombatantView[]} people
   * @returns {Step}
   */
  const under = (label, people) => ({
    who: people.map((who) => who.name),
    label,
    short: label ? null : "",
    mode: "",
    when: "",
  });
  if (!view.steps.length) return [under("", rest)];
  const waiting = view.drawn ? rest.filter((who) => who.status === "up") : [];
  return [
    under("Not up yet", waiting),
    under(
      "Out of the order",
      rest.filter((who) => !waiting.includes(who)),
    ),
  ];
}

function prospectsByName() {
  const people = held()?.prospects?.filter((each) => each.kind !== "zone");
  return new Map(people?.map((each) => [each.name, each]));
}

/** @param {Shown} snapshot */
export function orderPanel(snapshot) {
  const { view } = snapshot;
  const steps = [...placedSteps(snapshot), ...unplacedSteps(view)].filter((step) => step.who.length);
  const aimed = isAiming() ? prospectsByName() : null;
  /** @param {Step} step */
  const side = (step) => (step.mode === "simultaneous" ? "both sides" : combatant(step.who[0])?.side);
  /**
   * A step that both sides share has the label of only the first.
   * @param {Step} step
   */
  const heading = (step) => (step.label && step.label !== combatant(step.who[0])?.side ? step.label : side(step));
  // Below a heading, a turn with no label would seem to belong to it.
  const firstBand = steps.findIndex(isBand);
  /**
   * @param {Step} step
   * @param {number} index
   */
  const headed = (step, index) =>
    isBand(step) || (!step.label && firstBand >= 0 && firstBand < index && side(step) !== side(steps[index - 1]));
  return h(
    "section",
    { class: "panel gm-order", key: "order", "aria-label": "Order" },
    h(
      "div",
      { class: "gm-line" },
      h("h2", { class: "caption gm-grow" }, view.stage === "ready" ? "Combatants" : "Order"),
      view.stage === "running" && button("Why?", () => run("why"), { title: "Explain this order" }),
      oddsButton(),
      button("+ Add", openAdd, { title: "A", key: "add" }),
    ),
    h(
      "div",
      { class: "gm-rows", id: "order", "data-aiming": Boolean(aimed) },
      !steps.length && h("p", { class: "gm-vacant", key: "vacant" }, "Nobody is here yet."),
      steps.map((step, index) => [
        headed(step, index)
          ? h(
              "h3",
              { class: `caption gm-band ${step.when}`, key: index },
              heading(step),
              step.when === "now" && [" · now", step.who.length > 1 && MODES[step.mode]],
            )
          : index > 0 && h("hr", { key: index }),
        rowsOf({ view, step, index, aimed }, present(step.who.map(combatant))),
      ]),
    ),
    oddsPanel(),
  );
}
