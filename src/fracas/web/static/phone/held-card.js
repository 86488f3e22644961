// The card that a player has tapped: whom it can be aimed at, and how.

import { icon } from "../components/icons.js";
import { health } from "../components/overview.js";
import { presetButtons } from "../components/presets.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { abilityForm, draftOf } from "./ability-form.js";
import { acting } from "./acting.js";
import { cardsOf } from "./cards.js";
import { faceOf } from "./hand.js";

/**
 * @param {Server.View} view
 * @param {string} name
 */
const named = (view, name) => view.combatants.find((each) => each.name === name);

/**
 * One tap on a target makes the attack.
 * @param {string} weapon
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
function attackTargets(weapon, snapshot, phone) {
  const { view, turn } = snapshot;
  const { who, offers } = acting(snapshot, phone);
  const direct = offers.filter((offer) => offer.verb === "attack" && offer.weapon === weapon);
  const charges = offers.filter(
    ({ verb, target }) =>
      verb === "charge" &&
      faceOf(who.name, true, weapon)?.does !== "ranged" &&
      !direct.some((each) => each.target === target),
  );
  /** @param {Server.Offer} offer */
  function target({ verb, target, command, why }) {
    const foe = named(view, target);
    const line = verb === "charge" && weapon ? `${command} with ${quote(weapon)}` : command;
    const about = h("small", {}, joined([verb === "charge" && "charge", foe && health(foe), why], " · "));
    return button([foe && token(foe, "small"), h("span", {}, target, about)], () => phone.run(line, { turn }), {
      key: line,
      "data-target": target,
    });
  }
  const none = offers.length ? "Nobody can be attacked with this now." : "You can attack on your turn.";
  return [
    h("p", { class: "quiet" }, who.attacks?.find(({ name }) => name === weapon)?.text),
    direct.length + charges.length
      ? h("div", { class: "choice-row", role: "group", "aria-label": "Targets" }, [...direct, ...charges].map(target))
      : h("p", {}, none),
  ];
}

/**
 * @param {string} name
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
function abilityChoices(name, snapshot, phone) {
  const { view, revision, turn } = snapshot;
  const cards = cardsOf(acting(snapshot, phone).actor, revision, phone.redraw);
  const card = cards?.find((each) => each.name === name);
  if (!card) return h("p", { class: "quiet" }, cards ? "That is no longer on your sheet." : "Loading…");
  if (!card.command) return [h("p", { class: "quiet" }, card.text), presetButtons(card, phone.run)];
  /** @param {Server.Target} target */
  function sign({ name, kind }) {
    const who = kind !== "zone" && named(view, name);
    return who ? token(who, "small") : icon("zone");
  }
  return abilityForm(
    card,
    phone.draft ?? draftOf(card),
    (draft) => phone.show({ draft }),
    (text) => phone.run(text, { turn }),
    sign,
  );
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function heldCard(snapshot, phone) {
  const name = phone.held ?? "";
  const close = button(icon("close"), () => phone.show({ menu: null }), { class: "plain", "aria-label": "Close" });
  return h(
    "div",
    { class: "held" },
    h("div", { class: "held-name" }, h("h2", { class: "title" }, capital(name || "attack")), close),
    (phone.menu === "attack" ? attackTargets : abilityChoices)(name, snapshot, phone),
  );
}
