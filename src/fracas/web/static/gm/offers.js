// What the actor can do that is not a card, such as to move or to end the turn.

import { icon } from "../components/icons.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { joined, manner, numbered, spoken } from "../shared/words.js";
import { offersOf } from "./fetched.js";
import { openSpell } from "./spell.js";
import { actor, run, runInTurn } from "./state.js";

/** @param {Server.Offer} offer */
const objectOf = (offer) => joined([offer.reaction, offer.target]);

/** @param {Server.Offer} offer */
const rowOf = (offer) => joined([offer.verb, manner(offer)]);

const uncarded = () => offersOf(actor()).filter((offer) => !offer.ability && offer.verb !== "attack");

/**
 * Goblin 1, 2, 3: the kind is said once.
 * @param {Server.Offer} offer
 * @param {Server.Offer | undefined} before
 */
function labelOf(offer, before) {
  const { kind, number } = numbered(objectOf(offer));
  return kind && before && objectOf(before).startsWith(`${kind} `) ? number : objectOf(offer);
}

/** @param {Server.Offer} offer */
function choose(offer) {
  if (["cast", "use"].includes(offer.verb)) openSpell(offer.actor, offer.verb);
  else if (offer.ends_turn) runInTurn(offer.command);
  else run(offer.command);
}

/**
 * @param {Server.Offer} offer
 * @param {Child} label
 */
const pick = (offer, label) =>
  button(label, () => choose(offer), {
    key: offer.command,
    "aria-label": offer.verb === "stand" ? null : spoken(offer),
    title: spoken(offer),
  });

/** Those that are only a verb. */
export function plainOffers() {
  const plain = uncarded().filter((offer) => !objectOf(offer));
  return h(
    "div",
    { class: "gm-line gm-small gm-verbs", key: "verbs", "data-roam": true },
    plain.map((offer) =>
      pick(offer, [icon(offer.verb, "interact"), h("span", {}, offer.verb === "stand" ? "stand up" : offer.verb)]),
    ),
  );
}

/** A row of targets for each verb. */
export function aimedOffers() {
  const aimed = uncarded().filter(objectOf);
  return [...new Set(aimed.map(rowOf))].map((heading) => {
    const inRow = aimed.filter((offer) => rowOf(offer) === heading);
    return h(
      "div",
      { class: "gm-line gm-small gm-offers", key: heading, "data-roam": true },
      h("span", { class: "quiet" }, icon(inRow[0].verb), ` ${heading}`),
      inRow.map((offer, at) => pick(offer, labelOf(offer, inRow[at - 1]))),
    );
  });
}
