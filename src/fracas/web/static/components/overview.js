// How the fight and those in it stand, as several pages show it.

import { h } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { capital, inRuns, question } from "../shared/words.js";

const FEW = 3;

/**
 * @param {string[]} names
 * @param {number} [most]
 */
export function listed(names, most = 3) {
  if (names.length > most) return `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} more`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${last(names)}` : names.join("");
}

/** @param {Server.View} view */
export function roundName(view) {
  if (view.stage === "over") return "The end";
  return view.round ? `Round ${view.round}` : "Before the fight";
}

/**
 * The words for these, if they are all who stand on one side, or on every side.
 * @param {Server.View} view
 * @param {string[]} names
 */
function asWhole(view, names) {
  const standing = view.combatants.filter((who) => who.status === "up" || names.includes(who.name));
  /** @param {Server.CombatantView[]} people */
  const areAll = (people) => people.length === names.length && people.every((who) => names.includes(who.name));
  if (areAll(standing.filter((who) => who.side === "party"))) return "the party";
  if (areAll(standing.filter((who) => who.side === "foes"))) return "the foes";
  return areAll(standing) ? "all sides" : "";
}

/**
 * More than `few` by their side, where they are the whole of one.
 * @param {Server.View} view
 * @param {string[]} names
 * @param {number} [few]
 */
export function crowd(view, names, few = FEW) {
  return (names.length > few && asWhole(view, names)) || listed(inRuns(names));
}

/** @param {Server.View} view */
function whoIsUp(view) {
  const { up, steps } = view;
  if (up.length === 1) return `${up[0]} is up`;
  if (steps.some((step) => step.when === "now" && step.mode === "pick")) return `One of ${crowd(view, up, 1)} is up`;
  const whole = up.length > FEW && asWhole(view, up);
  if (whole === "the party") return "The party is up";
  return `${whole ? capital(whole) : crowd(view, up)} are up`;
}

/** @param {Shown} shown */
export function headline({ view, details }) {
  if (view.stage === "over") return "The fight is over";
  if (view.up.length) return whoIsUp(view);
  if (details.asks.length) return waitingFor(details.asks);
  return view.stage === "ready" ? "Waiting for the GM to start" : "Waiting for the GM";
}

/** @param {Server.Ask[]} asks */
export function waitingFor(asks) {
  const names = [...new Set(asks.map((ask) => ask.whom))];
  return names.length ? `Waiting for ${listed(names)}` : "";
}

/**
 * What is being waited for, if it is the same of everyone.
 * @param {Server.Ask[]} asks
 */
export function awaited(asks) {
  return new Set(asks.map(({ text }) => text)).size === 1 ? question(asks[0]) : "";
}

/** @param {Server.CombatantView} who */
export function healthBar(who) {
  if (who.hp === null || !who.max_hp) return null;
  return h("span", { class: "bar", "data-health": who.health, style: { "--full": Math.max(0, who.hp) / who.max_hp } });
}

/** @param {Server.CombatantView} who */
export function health(who) {
  if (who.status !== "up") return who.status;
  return who.hp !== null && who.max_hp ? `${who.hp}/${who.max_hp}` : (who.health ?? "");
}

/** @param {LinkStatus} status */
export function staleBanner(status) {
  const text = "Out of date. Reconnecting…";
  return h("p", { key: "stale", id: "stale", class: "banner", role: "status", hidden: status !== "stale" }, text);
}

/**
 * A plain message when there is no fight to show, or else null.
 * @param {Server.Snapshot | null | undefined} snapshot
 * @param {LinkStatus} status
 */
export function notice(snapshot, status) {
  /**
   * @param {string} title
   * @param {string} text
   */
  const page = (title, text) =>
    h("main", { key: "notice", class: "notice-page" }, h("h1", {}, title), h("p", {}, text));
  if (status === "gone") return page("This link no longer works", "Ask the GM for a new one.");
  if (snapshot === null) return page("Your character is no longer in this fight", "This page comes back if they do.");
  return snapshot ? null : page("Fracas", "Joining the fight…");
}
