// Whom a phone's buttons act for, and what is open to them.

import { sure } from "../shared/sure.js";
import { capital, spoken } from "../shared/words.js";

/** @type {Record<string, string[]>} The verbs of the offers under each of the dock's buttons. */
export const GROUPS = {
  Move: ["move", "engage", "disengage", "approach", "charge"],
  React: ["react"],
  Pass: ["pass"],
};

/** @param {Server.Offer} offer */
export const sentenceOf = (offer) => (offer.verb === "move" ? `Go to ${offer.target}` : capital(spoken(offer)));

/**
 * An open call is nobody's in particular.
 * @param {Server.Snapshot} snapshot
 */
export const askedOf = ({ details }) => details.asks.filter((ask) => ask.mine || ask.kind === "open call");

/**
 * The character whom the buttons and the map act for, and what is open to them.
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function acting(snapshot, phone) {
  const all = snapshot.details.offers.filter((offer) => !offer.ability); // those are cards
  const able = [...new Set(all.map((offer) => offer.actor))];
  const actor = actorAmong(able, snapshot, phone.actor);
  const who = sure(snapshot.view.combatants.find((each) => each.name === actor));
  return { actor, who, able, offers: all.filter((offer) => offer.actor === actor) };
}

/**
 * A choice of character lasts for the turn, and after that the buttons follow whoever is up.
 * @param {string[]} able
 * @param {Server.Snapshot} snapshot
 * @param {Phone.State["actor"]} chosen
 */
function actorAmong(able, { mine, you, turn }, chosen) {
  if (chosen?.turn === turn && chosen.able === able.join() && mine.includes(chosen.name)) return chosen.name;
  return able.find((name) => name === you) ?? able[0] ?? sure(you);
}
