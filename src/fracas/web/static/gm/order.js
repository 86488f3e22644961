// The order of the round, with everyone who has no place in it below.

import { button } from "../shared/controls.js";
import { h, isWithin } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { quote } from "../shared/server.js";
import { cardOf, colourOf, isOut, joined, saveMarks } from "../shared/words.js";
import { openAdd } from "./add.js";
import { oddsButton, oddsPanel } from "./odds.js";
import { combatant, fight, run, select, state, withModifier } from "./state.js";

/** @typedef {Server.StepView & {short: string | null}} Step With no `short` label, its label heads a band. */

/** @type {Record<string, string>} */
const MODES = { pick: " · one of these", simultaneous: " · all at once" };

/** @type {string | null} */
let dragged = null;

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

/** @param {Server.CombatantView} who */
export const effectsOf = (who) =>
  who.effects.map((label, index) => ({
    label,
    detail: who.effect_details[index],
    meaning: who.effect_meanings[index],
  }));

/** @param {Server.CombatantView} who */
export function hitPoints(who) {
  if (who.hp === null) return who.damage ? `−${who.damage}` : "";
  return `${who.hp}/${who.max_hp}${who.temp_hp ? ` +${who.temp_hp}` : ""}`;
}

/** @param {Server.CombatantView} who */
export function bar(who) {
  return h("span", {
    class: "bar",
    "data-health": who.health,
    style: { "--full": who.max_hp ? Math.max(0, who.hp ?? 0) / who.max_hp : 0 },
  });
}

/**
 * @param {Server.CombatantView} who
 * @param {boolean} detailed
 */
function marksOf(who, detailed) {
  return present([
    who.status !== "up" && joined([who.status, saveMarks(who)]),
    who.flags?.includes("surprised") && "surprised",
    (who.flags?.includes("hidden") || fight().view.zones.some((zone) => zone.secret && zone.name === who.zone)) &&
      "hidden",
    who.alias && `as ${who.alias}`,
    who.delaying && "delaying",
    who.readied && "readied",
    who.away && "away",
    who.queued && "queued",
    who.holding && `has ${who.holding}`,
    ...effectsOf(who).map(({ label, detail }) => (detail && detailed ? `${label} · ${detail}` : label)),
    who.reaction && `↩ ${who.reaction} ${who.defending ?? ""}`.trim(),
    who.declared && `“${who.declared}”`,
  ]);
}

/**
 * Where turns are drawn one at a time, there is no order to change.
 * @param {Server.View} view
 * @param {string} name
 */
export const isPlaced = (view, name) => !view.drawn && view.order.flat().includes(name);

/**
 * Move the one who is selected a place earlier (-1) or later (1).
 * @param {-1 | 1} by
 */
export function shift(by) {
  const order = fight().view.order.flat(),
    [name] = state.selected;
  const other = isPlaced(fight().view, name) && order[order.indexOf(name) + by];
  if (other) put(name, by < 0, other);
}

/**
 * @param {string} name
 * @param {boolean} before
 * @param {string} other
 */
const put = (name, before, other) => run(`put ${quote(name)} ${before ? "before" : "after"} ${quote(other)}`);

/**
 * @param {On<HTMLElement, DragEvent>} event
 * @param {string} name
 */
function drop(event, name) {
  event.preventDefault();
  const box = event.currentTarget.getBoundingClientRect();
  if (dragged && dragged !== name) put(dragged, event.clientY < box.top + box.height / 2, name);
}

/**
 * @param {Server.View} view
 * @param {Server.CombatantView} who
 * @param {Step} step
 * @param {number} index
 */
function row(view, who, step, index) {
  const { name } = who,
    chosen = state.selected.includes(name),
    marks = marksOf(who, true);
  // One effect's detail must not crowd the other marks out of the row.
  const chips = marks.length > 1 && marks.join("").length > 26 ? marksOf(who, false) : marks;
  const up = step.when === "now" && view.up.includes(name);
  return h(
    "div",
    {
      key: `${index} ${name}`,
      "data-name": name,
      "data-side": colourOf(who.side),
      draggable: String(!view.drawn),
      class: joined(["gm-row", step.when, up && "up", chosen && "chosen", isOut(who) && "out"]),
      onclick: (event) => select(name, withModifier(event) || isWithin(event, "input")),
      ondragstart: (event) => {
        dragged = name;
        event.dataTransfer?.setData("text/plain", name);
      },
      ondragend: () => (dragged = null),
      ondragover: (event) => dragged && event.preventDefault(),
      ondrop: (event) => drop(event, name),
    },
    h("input", { type: "checkbox", checked: chosen, "aria-label": `Select ${name}` }),
    h("span", { class: "gm-count" }, up && h("span", { role: "img", "aria-label": "up now" }, "▶"), step.short),
    h("span", { class: "gm-name", title: name }, name),
    h(
      "span",
      { class: "gm-marks", title: marks.join(", ") },
      chips.map((mark) => h("span", { class: "chip" }, mark)),
    ),
    h("span", { class: "gm-hp" }, hitPoints(who), who.hp !== null && bar(who)),
  );
}

/**
 * A turn that is past gives way to the same combatant's later one, so that a long round still fits.
 * @param {Shown} shown
 * @returns {Step[]}
 */
function placedSteps({ view, details }) {
  return view.steps.map((step, index) => {
    const later = view.steps.slice(index + 1);
    const who = step.who.filter((name) => step.when !== "past" || !later.some((each) => each.who.includes(name)));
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

/** @param {Shown} snapshot */
export function orderPanel(snapshot) {
  const { view } = snapshot;
  const steps = [...placedSteps(snapshot), ...unplacedSteps(view)].filter((step) => step.who.length);
  // Below a heading, a turn with no label would seem to belong to it.
  /** @param {Step} step */
  const side = (step) => combatant(step.who[0])?.side;
  /**
   * @param {Step} step
   * @param {number} index
   */
  const headed = (step, index) =>
    isBand(step) || (!step.label && steps.slice(0, index).some(isBand) && side(step) !== side(steps[index - 1]));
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
      { class: "gm-rows", id: "order" },
      steps.map((step, index) => [
        headed(step, index)
          ? h(
              "h3",
              { class: `caption gm-band ${step.when}`, key: index },
              step.label || side(step),
              step.when === "now" && [" · now", step.who.length > 1 && MODES[step.mode]],
            )
          : index > 0 && h("hr", { key: index }),
        present(step.who.map(combatant)).map((who) => row(view, who, step, index)),
      ]),
    ),
    oddsPanel(),
  );
}
