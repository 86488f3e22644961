// The card in the GM's hand: picking it, picking its targets, and playing it.

import { find } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { quote } from "../shared/server.js";
import { joined } from "../shared/words.js";
import { aimingOf, handOf } from "./fetched.js";
import { actor, run, state, update } from "./state.js";

/**
 * @typedef {object} Aim
 * @property {string} who
 * @property {Server.Play} play
 * @property {number} level of the slot
 * @property {string} edge
 * @property {string[]} targets
 */

/** @type {"by key" | "by pointer" | null} */
let justPicked = null;

/**
 * @param {{kind: string, name: string}} one
 * @param {{kind: string, name: string}} other
 */
export const isSame = (one, other) => one.kind === other.kind && one.name === other.name;

/**
 * @param {string} who
 * @param {Server.Play} play
 * @returns {Aim}
 */
const aimOf = (who, play) => ({ who, play, level: play.card?.levels[0].level ?? 0, edge: "", targets: [] });

/**
 * The card that was picked, as it now is. Until one is, it is the actor's first attack, so that a plain turn is one click.
 * @returns {{aim: Aim, prospects: Server.Prospect[] | null} | null}
 */
export function held() {
  const { aim } = state,
    who = aim?.who ?? actor();
  if (!who) return null;
  const plays = handOf(who)?.plays ?? [];
  const aiming = aimingOf(aim ? { who, kind: aim.play.kind, name: aim.play.name, edge: aim.edge } : { who });
  const named = aim?.play ?? aiming,
    play = (named && plays.find((each) => isSame(each, named))) ?? aim?.play;
  if (!play) return null;
  return { aim: aim ? { ...aim, play } : aimOf(who, play), prospects: aiming?.prospects ?? null };
}

/**
 * The slot that was picked may have been spent since.
 * @param {Aim} aim
 */
export const slotOf = ({ play, level }) =>
  play.card?.levels.find((each) => each.level === level) ?? play.card?.levels[0];

/**
 * Whether naming a target is all that is left to do.
 * @param {Aim} aim
 */
export const takesOne = (aim) => !aim.play.card || (slotOf(aim)?.most_targets === 1 && !aim.play.card.takes_amount);

/** Whether a click on someone aims at them, and does not select them. */
export const isAiming = () => Boolean(state.aim && (!state.aim.play.card || state.aim.play.card.targets.length > 0));

/**
 * Picking the one in hand puts it down.
 * @param {string} who
 * @param {Server.Play} play
 * @param {MouseEvent} event
 */
export function pickCard(who, play, event) {
  const again = state.aim?.who === who && isSame(state.aim.play, play);
  justPicked = null;
  if (!again) justPicked = event.detail ? "by pointer" : "by key";
  update({ aim: again ? null : aimOf(who, play), refusal: "" });
}

/** After a draw, once the targets of a card that was just picked have taken their room. */
export function showPickedCard() {
  if (!justPicked || !held()?.prospects) return;
  find('#cards [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  if (justPicked === "by key")
    (find("#targets .gm-target") ?? find("#targets .primary") ?? find("#targets button"))?.focus();
  justPicked = null;
}

/** @param {Partial<Aim>} changes */
export function changeAim(changes) {
  const aim = held()?.aim;
  if (aim) update({ aim: { ...aim, ...changes } });
}

/**
 * An attack's command, less its actor.
 * @param {Server.Play} play
 * @param {string} target
 * @param {(name: string) => string} [written]
 */
export const attackWords = ({ kind, name }, target, written = quote) =>
  joined([kind, written(target), kind === "attack" && name && `with ${written(name)}`]);

/**
 * @param {Aim} aim
 * @param {string[]} targets
 * @param {string} [amount]
 */
export function playCard(aim, targets, amount = "") {
  const { who, play, edge } = aim,
    level = slotOf(aim)?.level;
  if (!play.card) return run(joined([`${quote(who)}:`, attackWords(play, targets[0]), edge]));
  const on = targets.length > 0 && `on ${targets.map(quote).join(", ")}`;
  return run(joined([play.card.command, on, level && `at level ${level}`, amount && `for ${amount}`, edge]));
}

/**
 * A zone, or the one target of what takes only one, plays the card at once. Others join or leave the targets.
 * @param {string} name
 * @param {boolean} [isZone]
 */
export function pickTarget(name, isZone = false) {
  const aim = held()?.aim;
  if (!aim) return;
  const { card } = aim.play;
  if (isZone && !card?.around_one) return remark("That card takes no zone. Pick someone, or press Esc.");
  if ((isZone || takesOne(aim)) && !card?.takes_amount) return playCard(aim, [name]);
  const others = aim.targets.filter((each) => each !== name);
  if (others.length < aim.targets.length) changeAim({ targets: others });
  else changeAim({ targets: isZone || slotOf(aim)?.most_targets === 1 ? [name] : [...others, name] });
}

// Caught on the way down, before the map takes the click for a move or a selection.
addEventListener(
  "click",
  (event) => {
    const thing = event.target instanceof Element ? event.target.closest(".zone-map [data-kind]") : null;
    const kind = thing?.getAttribute("data-kind");
    if (event.defaultPrevented || !isAiming() || !kind) return;
    event.stopPropagation();
    const aimedAt = kind === "token" ? thing : thing?.closest('[data-kind="zone"]');
    pickTarget(aimedAt?.getAttribute("data-name") ?? "", kind !== "token");
  },
  true,
);
