// From what is typed in the Add dialog to a creature, and to the command that adds it.

import { fetchFrom, quote } from "../shared/server.js";
import { joined } from "../shared/words.js";
import { typedStats } from "./game.js";
import { fight } from "./state.js";

/**
 * Names that begin with the words come first. Of one name, the server puts first the one that `add` takes.
 * @param {string} words
 */
export async function searchLibrary(words) {
  const found = await fetchFrom("library", { words }).catch(() => []);
  /** @param {Server.CreatureDescription} each */
  const begins = (each) => each.name.toLowerCase().startsWith(words.toLowerCase());
  const { view, details } = fight();
  // Another game's creatures lack the stats that these rules read, so they come last.
  if (details.stats.length) found.sort((a, b) => Number(b.rules === view.rules) - Number(a.rules === view.rules));
  return [...found.filter(begins), ...found.filter((each) => !begins(each))];
}

/**
 * The creature that a half-typed name stands for. Someone given their own hit points, or a PC, is taken as typed.
 * @param {Values} typed
 * @param {Server.CreatureDescription[]} found
 */
export function creatureMeant({ name = "", hp, pc }, found) {
  const starting = found.filter((each) => name && each.name.toLowerCase().startsWith(name.toLowerCase()));
  return hp || pc ? null : starting.sort((a, b) => a.name.length - b.name.length)[0];
}

/**
 * @param {{name: string, source?: string}} creature
 * @param {Values} typed
 */
export function addCommand(
  { name, source },
  { count, pc, hidden, hp, ac, dex, attack, zone, wave, alias, more, ...rest },
) {
  const own = typedStats(rest).map(([key, value]) => `${key}=${quote(value)}`);
  const stats = Object.entries({
    hp,
    ac,
    dex,
    wave,
    source: source && quote(source),
    attack: attack && quote(attack),
    zone: zone && quote(zone),
    alias: alias && quote(alias),
  });
  const given = stats.filter(([, value]) => value).map(([key, value]) => `${key}=${value}`);
  return joined([
    "add",
    Number(count) > 1 && count,
    quote(name),
    pc && "pc",
    hidden && "hidden",
    ...given,
    ...own,
    more,
  ]);
}
