// Leaving a turn to be played later, or for as long as the player is away.

import { form, input, menu, ticked } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { joined } from "../shared/words.js";
import { cardsOf } from "./cards.js";
import { deeds } from "./deeds.js";

const PARTS = ["first", "fallback", "then"];
/** @type {Record<string, string>} What each part's menu shows, since a spell brings more boxes. */
let chosen = {};

/**
 * @param {string} command
 * @param {string} label
 * @returns {Choice}
 */
const pair = (command, label) => [command, label];

/** @param {Server.Card} card */
const wordsOf = (card) => `${card.verb} ${quote(card.name)}`;

/**
 * The boxes that a spell or a feature needs.
 * @param {Server.Card} card
 * @param {string} part
 */
function aiming(card, part) {
  const slots = card.levels.filter(({ level }) => level);
  const several = card.levels.some(({ most_targets: most }) => most !== 1);
  /** @param {Server.Target} target */
  const tick = ({ name, kind }) =>
    h(
      "label",
      { key: `${kind} ${name}`, class: "tick" },
      h("input", { type: several ? "checkbox" : "radio", name: `${part} on`, value: name }),
      name,
    );
  return h(
    "div",
    { key: `${part} ${card.name}`, class: "plan aim", role: "group", "aria-label": card.name },
    card.targets.length > 0 && h("div", { class: "buttons" }, card.targets.map(tick)),
    slots.length > 1 &&
      h(
        "label",
        {},
        "Slot",
        menu({ name: `${part} level` }, [["", "the lowest left"], ...slots.map(({ level }) => String(level))]),
      ),
    card.takes_amount && h("label", {}, "Amount", input(`${part} amount`, { type: "number", min: 1, required: true })),
  );
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Server.CombatantView} who
 * @param {Phone.Page} phone
 */
export function planMenu({ view, details, revision }, who, phone) {
  const actor = quote(who.name);
  const reactions = details.plannable.filter((each) => each.who === who.name);
  const cards = ((who.abilities?.length && cardsOf(who.name, revision, phone.redraw)) || []).filter(
    (card) => card.command,
  );
  /** @type {Choice[]} */
  const choices = [
    ["", "nothing"],
    ...deeds(view, who).map(({ command, label }) => pair(command, label)),
    ...cards.map((card) => pair(wordsOf(card), `${card.verb} ${card.name}`)),
    ...reactions.map(({ words, name }) => pair(words, `react ${name}`)),
  ];
  /** @param {string} words */
  const cardFor = (words) => cards.find((card) => wordsOf(card) === words);
  // A form that is drawn afresh has nothing picked.
  if (!find(`[data-plan="${CSS.escape(who.name)}"]`)) chosen = {};
  /**
   * @param {string} label
   * @param {string} name
   */
  function pick(label, name) {
    /** @param {On<HTMLSelectElement>} event */
    function onchange({ currentTarget }) {
      chosen[name] = currentTarget.value;
      phone.redraw();
    }
    const card = cardFor(chosen[name]);
    return [h("label", { key: name }, label, menu({ name, onchange }, choices)), card && aiming(card, name)];
  }
  /**
   * @param {Values} values
   * @param {HTMLFormElement} sent
   * @param {HTMLButtonElement} [pressed]
   */
  function submit(values, sent, pressed) {
    /** @param {string} part */
    const targets = (part) => ticked(sent, `${part} on`).map(quote).join(", ");
    const unaimed = PARTS.find((part) => cardFor(values[part])?.needs_target && !targets(part));
    if (unaimed) return phone.show({ refusal: `Pick a target for ${cardFor(values[unaimed])?.name}.` });
    const [first, fallback, then] = PARTS.map((part) =>
      joined([
        values[part],
        targets(part) && `on ${targets(part)}`,
        values[`${part} level`] && `at level ${values[`${part} level`]}`,
        values[`${part} amount`] && `for ${values[`${part} amount`]}`,
      ]),
    );
    const orders = joined([joined([first, fallback], ", else "), then, values.typed], "; ");
    phone.run(`${actor}: ${pressed?.value ?? "queue"} ${orders || "none"}`);
  }
  /**
   * @param {string} label
   * @param {string} command
   */
  const button = (label, command) =>
    h("button", { key: command, onclick: () => phone.run(`${actor}: ${command}`) }, label);
  return [
    form(
      { key: "plan", class: "plan", "data-plan": who.name },
      submit,
      pick("First", "first"),
      pick("Or else", "fallback"),
      pick("Then", "then"),
      h(
        "label",
        {},
        "And",
        h("input", { name: "typed", autocomplete: "off", autocapitalize: "none", placeholder: "any command" }),
      ),
      h(
        "div",
        { class: "buttons" },
        h("button", { class: "primary", value: "queue" }, "Queue my turn"),
        h("button", { value: "standing" }, "Standing order"),
      ),
    ),
    who.queued && button("Clear the queue", "queue none"),
    who.standing_order && button("No standing order", "standing none"),
    h(
      "button",
      { key: "away", onclick: () => phone.run(who.away ? "back" : "away") },
      who.away ? "I'm back" : "I'm away",
    ),
  ];
}
