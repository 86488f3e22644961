// What a character might do on a later turn.

import { quote } from "../shared/server.js";

/** @typedef {{command: string, label: string, onlyInAPlan: boolean}} Deed */

/**
 * @param {string} command
 * @param {string} [label]
 * @param {boolean} [onlyInAPlan]
 * @returns {Deed}
 */
const deed = (command, label = command, onlyInAPlan = false) => ({ command, label, onlyInAPlan });

/**
 * Likely commands. They are for a later turn, so what is legal now doesn't matter.
 * @param {Server.View} view
 * @param {Server.CombatantView} who
 */
export function deeds(view, who) {
  const foes = view.combatants.filter((each) => each.side !== who.side && each.status === "up");
  /** @param {string} verb */
  const atFoes = (verb) => {
    const named = foes.map(({ name }) => deed(`${verb} ${quote(name)}`, `${verb} ${name}`));
    return foes.some(({ side }) => side === "foes") ? [...named, deed(`${verb} foes`, `${verb} any foe`, true)] : named;
  };
  if (!view.zones.length) return atFoes("attack");
  return [
    ...["attack", "charge", "engage"].flatMap(atFoes),
    ...view.zones.map(({ name }) => deed(`move ${quote(name)}`, `go to ${name}`)),
    deed("disengage"),
  ];
}
