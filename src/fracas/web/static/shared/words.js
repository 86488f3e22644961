// Names, offers and questions, as every page words them.

import { last } from "./lists.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Those of the parts that are there, as one text.
 * @param {unknown[]} parts
 * @param {string} [between]
 */
export const joined = (parts, between = " ") => parts.filter(Boolean).join(between);

/** @param {Server.Offer} offer */
export const spoken = (offer) => offer.words.replaceAll('"', "");

/**
 * How an offer is carried out: "with sword".
 * @param {Server.Offer} offer
 */
export const manner = ({ weapon, reach }) => joined([weapon && `with ${weapon}`, reach && "reach"]);

/** @param {Server.CombatantView} who */
export function actionsUsed({ actions_used: used }) {
  if (!used) return "";
  return used === 1 ? "1 action used" : `${used} actions used`;
}

/** @param {Server.CombatantView} who */
export const deathSaves = ({ death_saves: saves }) => saves && `${saves[0]} made, ${saves[1]} failed`;

/**
 * The same, to fit a row.
 * @param {Server.CombatantView} who
 */
export const saveMarks = ({ death_saves: saves }) => saves && "✓".repeat(saves[0]) + "✗".repeat(saves[1]);

/** @param {Server.CombatantView} who */
export const isOut = (who) => ["dead", "fled"].includes(who.status);

/**
 * Every side but these two has one colour.
 * @param {string} side
 */
export const colourOf = (side) => (["party", "foes"].includes(side) ? side : "other");

/**
 * As the fight's rules print it.
 * @param {Server.Snapshot} snapshot
 * @param {string} name
 */
export const statLabel = ({ details }, name) =>
  details.stats.find((stat) => stat.name === name)?.label ?? name.replaceAll("_", " ");

/**
 * What follows a number of hit points.
 * @param {Server.Details} details
 */
export const hitPointUnit = ({ stats, hit_points }) => (stats.length ? hit_points : "hp");

/** @param {Server.Ask} ask */
export const question = (ask) => capital(ask.question);

/**
 * Whether the fight can go on without the answer.
 * @param {Server.Ask} ask
 */
export const isWait = (ask) => ["order", "open call", "questions"].includes(ask.kind);

/**
 * "Goblin 3" is of the kind "Goblin". A name with no number has no kind.
 * @param {string} name
 */
export function numbered(name) {
  const [, kind = "", number = ""] = name.match(/^(.+) (\d+)$/) ?? [];
  return { kind, number };
}

/**
 * With consecutive numbers as one, which no line break splits: Goblin 1–8.
 * @param {string[]} names
 */
export function inRuns(names) {
  /** @type {string[][]} */
  const runs = [];
  for (const name of names) {
    const { kind, number } = numbered(name);
    const run = last(runs);
    if (kind && run && last(run) === `${kind} ${Number(number) - 1}`) run.push(name);
    else runs.push([name]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}–\u2060${numbered(run[run.length - 1]).number}` : run[0]));
}

/** @param {number} seconds */
export const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
