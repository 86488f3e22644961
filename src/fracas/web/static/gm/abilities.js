// Abilities on the GM screen: the selection's list, the dialog that uses one, what could be called out, and rests.

import {
  abilityForm,
  cardsOf,
  draftOf,
  factsOf,
  presetButtons,
  slotChips,
  usableFirst,
} from "../components/abilities.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { line } from "./layout.js";
import { closeIf, fight, openDialog, redraw, run, runInTurn, state } from "./state.js";

/** @param {string} text */
const runAndClose = (text) => run(text).then(closeIf);

/**
 * One that can't be used now opens too, since the GM may do it anyway.
 * @param {string} who
 * @param {Server.Card} card
 */
function openAbility(who, card) {
  let draft = draftOf(card);
  /** @param {typeof draft} changed */
  const change = (changed) => {
    draft = changed;
    redraw();
  };
  openDialog(`${who}: ${card.name}`, () => {
    const cards = state.selected[0] === who ? cardsOf(who, fight().revision, redraw) : null;
    return abilityForm(cards?.find((each) => each.name === card.name) ?? card, draft, change, runAndClose);
  });
}

/**
 * @param {string} who
 * @param {Server.Card} card
 */
function entry(who, card) {
  const name = card.command
    ? button(card.name, () => openAbility(who, card), { class: card.why_not && "quiet gm-not-now", title: card.text })
    : h("b", {}, card.name);
  return h(
    "div",
    { key: card.name, class: "gm-ability", "data-ability": card.name },
    line(name, h("span", { class: "quiet" }, factsOf(card))),
    !card.command && h("p", { class: "quiet" }, card.text),
    presetButtons(card, run),
  );
}

/** @param {Server.CombatantView} who */
export function abilities(who) {
  const slots = slotChips(who);
  if (!who.abilities?.length && !slots.length) return null;
  const cards = cardsOf(who.name, fight().revision, redraw);
  return h(
    "div",
    { key: "abilities", class: "gm-part gm-small", id: "abilities" },
    h("h3", { class: "caption" }, "Abilities"),
    slots.length > 0 && line(slots),
    usableFirst(cards ?? []).map((card) => entry(who.name, card)),
  );
}

/** @param {Server.Details} details */
export function turnPrompts({ empty_turns }) {
  return [
    empty_turns.map(({ who, condition, done }) =>
      h(
        "div",
        { class: "panel gm-line gm-ending gm-empty-turn", key: `empty ${who}` },
        h("b", { class: "gm-grow" }, `${who} is ${condition}, and can't act.`),
        button("Done", () => runInTurn(done), { class: "primary" }),
      ),
    ),
  ];
}

export function openRest() {
  /**
   * @param {string} title
   * @param {string[]} names
   */
  const rests = (title, names) =>
    h(
      "div",
      { class: "gm-line", role: "group", "aria-label": title },
      h("b", { class: "gm-grow" }, title),
      button("Short rest", () => runAndClose(`rest ${names.map(quote).join(", ")} short`)),
      button("Long rest", () => runAndClose(`rest ${names.map(quote).join(", ")} long`)),
    );
  openDialog("Rest", () => [
    rests("The party", []),
    state.selected.length > 0 && rests(state.selected.join(", "), state.selected),
  ]);
}
