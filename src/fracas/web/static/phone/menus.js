// What each of the dock's buttons opens.

import { helpLink } from "../components/help.js";
import { icon } from "../components/icons.js";
import { spellForm } from "../components/spell.js";
import { token } from "../components/token.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { GROUPS, sentenceOf } from "./acting.js";
import { canBuzz, isBuzzing, setBuzzing } from "./buzz.js";
import { entry, NUMBER } from "./entry.js";

/** @type {Record<string, string>} */
const WORDED = { cast: "Cast a spell", use: "Use an item" };

/** @param {Server.Offer} offer */
const groupOf = (offer) => Object.keys(GROUPS).find((name) => GROUPS[name].includes(offer.verb)) ?? "More";

/**
 * The verb is left out where it is the group's own name.
 * @param {Server.Offer} offer
 */
function labelOf(offer) {
  if (!["react", "pass"].includes(offer.verb)) return sentenceOf(offer);
  return capital(joined([offer.reaction, offer.target]));
}

/**
 * @param {Child} label
 * @param {string} command
 * @param {(command: string) => unknown} run
 * @param {string} [why] what would modify its roll
 */
const sends = (label, command, run, why) =>
  h("button", { key: command, onclick: () => run(command) }, label, why && h("small", {}, why));

/**
 * @param {Server.Offer} offer
 * @param {Server.View} view
 */
function signOf({ target, verb }, view) {
  const who = view.combatants.find((each) => each.name === target);
  return who ? token(who, "tiny") : icon(verb, "interact");
}

function buzzSwitch() {
  if (!canBuzz) return h("p", { key: "buzz", class: "quiet" }, "This browser can't buzz on your turn.");
  const box = h("input", {
    type: "checkbox",
    checked: isBuzzing(),
    onchange: (event) => setBuzzing(event.currentTarget.checked),
  });
  return h("label", { key: "buzz", class: "tick" }, box, "Buzz on my turn");
}

/**
 * @param {Server.CombatantView} who
 * @param {Server.Details} details
 * @param {Phone.Page} phone
 */
function healthMenu(who, details, phone) {
  const actor = quote(who.name);
  /**
   * @param {string} label
   * @param {string} verb
   * @returns {Phone.Sender}
   */
  const change = (label, verb) => [label, (amount) => `${verb} ${actor} ${amount}`];
  const buttons = [change("Damage", "damage"), change("Heal", "heal"), change("Temp", "temp")];
  return [
    entry("health", `${details.hit_points} for ${who.name}`, NUMBER, buttons, phone.run),
    who.effects.map((label) => sends(`End ${label}`, `clear ${actor} ${quote(label)}`, phone.run)),
  ];
}

/**
 * @param {Server.Offer[]} offers
 * @param {Server.CombatantView} who
 * @param {Phone.Page} phone
 * @param {Phone.Run} inTurn
 */
function reactMenu(offers, who, phone, inTurn) {
  return [
    h(
      "label",
      { key: "always", class: "tick" },
      h("input", {
        type: "checkbox",
        checked: phone.always,
        onchange: (event) => phone.show({ always: event.currentTarget.checked }),
      }),
      "Keep it for every turn",
    ),
    offers.map((offer) => sends(labelOf(offer), phone.always ? `${offer.command} always` : offer.command, inTurn)),
    who.reaction && sends("No reaction", `${quote(who.name)}: react none`, inTurn),
  ];
}

/**
 * @param {string} name
 * @param {Server.Offer[]} offers
 * @param {Server.CombatantView} who
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function menu(name, offers, who, snapshot, phone) {
  const actor = quote(who.name);
  /** @param {string} text */
  const inTurn = (text) => phone.run(text, { turn: snapshot.turn });
  const inGroup = offers.filter(
    (offer) => groupOf(offer) === name && !["done", "stand", "attack"].includes(offer.verb),
  );
  if (name === "Health") return healthMenu(who, snapshot.details, phone);
  if (name === "React") return reactMenu(inGroup, who, phone, inTurn);
  if (WORDED[name]) {
    return spellForm(snapshot, who, name, {
      props: { class: "plan" },
      field: (text, control) => h("label", {}, text, control),
      finish: h("button", { class: "primary" }, capital(name)),
      run: inTurn,
    });
  }
  /**
   * @param {string} label
   * @param {string} menu
   */
  const opens = (label, menu) => sends(label, menu, () => phone.show({ menu }));
  const listed = inGroup.map((offer) =>
    WORDED[offer.verb]
      ? opens(WORDED[offer.verb], offer.verb)
      : sends([signOf(offer, snapshot.view), labelOf(offer)], offer.command, inTurn, offer.why),
  );
  if (name !== "More") return listed;
  return [
    listed,
    offers.some((offer) => !offer.ends_turn) &&
      entry("ready", "Action to hold ready", {}, [["Ready", (text) => `${actor}: ready ${text}`]], inTurn),
    Object.keys(who.counters ?? {}).map((label) =>
      sends(`Spend ${label}`, `spend ${actor} ${quote(label)}`, phone.run),
    ),
    snapshot.details.stats
      .filter((stat) => stat.tested)
      .map(({ name, label }) => sends(`Test ${label}`, `save ${actor} ${name}`, phone.run)),
    snapshot.view.asks.length > 0 && sends("Cancel my request", "cancel", phone.run),
    offers.length > 0 && opens("Plan ahead", "Plan"),
    ["short", "long"].map((length) => sends(`Ask for a ${length} rest`, `rest ${length}`, phone.run)),
    sends("Undo my last step", "undo", phone.run),
    opens("My character", "Character"),
    buzzSwitch(),
    helpLink("playing/", "How to play"),
    entry("command", "Any command", { autocapitalize: "none" }, [["Send", (text) => text]], phone.run),
  ];
}
