// The centre of the GM screen: whoever is up, and all that they can do, as cards.

import { card } from "../components/card.js";
import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { actionsUsed, colourOf, joined } from "../shared/words.js";
import { held, isSame, pickCard } from "./aim.js";
import { handOf } from "./fetched.js";
import { hitPoints, markChips } from "./marks.js";
import { aimedOffers, plainOffers } from "./offers.js";
import { actor, combatant, select, state } from "./state.js";
import { targetsPanel } from "./targets.js";

const ICONS = { melee: "attack", ranged: "bow", area: "breath", heal: "heal", spell: "spell", feature: "feature" };

/** @param {Server.Card} card */
const costOf = ({ cost, legendary, spell_level: level, uses, presets, played, concentration }) =>
  joined(
    [
      level !== null && (level ? `level ${level}` : "cantrip"),
      cost !== "action" && cost !== "trait" && joined([cost, legendary]),
      concentration && "conc.",
      uses?.recharge && `recharge ${uses.recharge}`,
      presets.some(({ mode, chosen }) => chosen && mode !== "off") && "preset",
      !played && "by hand",
    ],
    " · ",
  );

/**
 * A spell with no counter of its own shows the slots that it would take first.
 * @param {Server.CombatantView} who
 * @param {Server.Play} play
 */
function usesOf(who, { card, swings }) {
  if (card?.uses) return card.uses;
  const level = card?.levels.find((each) => each.level)?.level ?? card?.spell_level;
  const counted = swings ?? (level ? who.spell_slots?.[level] : null);
  return counted ? { left: counted[0], most: counted[1] } : null;
}

/** @param {Server.Play} play */
export const canBePicked = ({ card }) => !card || Boolean(card.command || card.presets.length);

/**
 * It does not depend on what is spent, so that no card moves during a turn.
 * @param {Server.Play} play
 */
function rank({ card }) {
  if (!card) return 0;
  if (!card.played) return 4;
  return card.command ? 1 + Number(card.cost === "legendary") : 3;
}

/**
 * @param {Server.CombatantView} who
 * @param {Server.Play} play
 * @param {boolean} pressed
 */
function playing(who, play, pressed) {
  const { name, does, damage_type: type } = play;
  const magic = play.card && play.card.spell_level !== null ? "magic" : "";
  return card(
    {
      title: name || "attack",
      icon: icon(name, play.card ? type : "", ICONS[does]),
      figures: play.figures,
      tag: play.card && costOf(play.card),
      uses: usesOf(who, play),
      tone: does === "heal" ? "good" : type || magic,
      pressed,
      spent: Boolean(play.why_not),
    },
    { key: `${play.kind} ${name}`, "data-card": name, onclick: (event) => pickCard(who.name, play, event) },
  );
}

/**
 * @param {Server.CombatantView} who
 * @param {boolean} isUp
 */
function heading(who, isUp) {
  const facts = [who.ac !== null && `AC ${who.ac_text}`, hitPoints(who), who.zone, actionsUsed(who)];
  return h(
    "header",
    { key: "head" },
    token(who, "medium", { up: isUp }),
    h(
      "div",
      { class: "gm-grow" },
      h(
        "h2",
        { class: "title", "data-long": who.name.length > 18 },
        who.name,
        h("span", { class: "quiet" }, isUp ? " is up" : ", out of turn"),
      ),
      h("p", { class: "quiet" }, joined(facts, " · "), " ", markChips(who)),
    ),
    isUp && plainOffers(),
  );
}

/**
 * The rest of a group, any of whom may act first.
 * @param {string[]} names
 */
function alsoUp(names) {
  /** @param {string} name */
  const one = (name) => {
    const who = combatant(name);
    const props = { key: name, class: "plain", title: name, "aria-label": `Act with ${name}` };
    return who && button(token(who, "small"), () => select(name), props);
  };
  return (
    names.length > 0 &&
    h(
      "div",
      { class: "gm-line gm-also", key: "also", "data-roam": true },
      h("span", { class: "caption" }, "Also up"),
      names.map(one),
    )
  );
}

/**
 * They are taken in another's turn, so they are at hand in it.
 * @param {Server.View} view
 * @param {string} acting
 */
function legends({ combatants, up }, acting) {
  const owners = combatants.filter(
    ({ name, status, abilities, counters }) =>
      status === "up" &&
      name !== acting &&
      !up.includes(name) &&
      (counters?.legendary?.[0] || abilities?.some((each) => each.kind === "legendary" && each.ready)),
  );
  return owners.slice(0, 2).map(({ name }) => {
    const plays = handOf(name)?.plays.filter(
      (play) => (play.legendary || play.card?.cost === "legendary") && !play.why_not,
    );
    if (plays?.length === 0) return null;
    return h(
      "div",
      { class: "gm-line gm-offers gm-small", key: `legend ${name}`, role: "group", "aria-label": `${name}, legendary` },
      h("span", { class: "quiet" }, icon("legendary"), ` ${name}`),
      plays?.map((play) =>
        button(play.name || "attack", (event) => pickCard(name, play, event), { key: `${play.kind} ${play.name}` }),
      ),
    );
  });
}

/** @param {Server.View} view */
export function turnPanel(view) {
  const who = combatant(state.aim?.who ?? actor());
  if (!who) return null;
  const inHand = held(),
    isActor = who.name === actor();
  const plays = (handOf(who.name)?.plays ?? []).filter(canBePicked).sort((one, other) => rank(one) - rank(other));
  return h(
    "section",
    { class: "panel gm-turn", id: "turn", key: "turn", "aria-label": "The turn", "data-tone": colourOf(who.side) },
    heading(who, isActor),
    isActor && alsoUp(view.up.filter((name) => name !== who.name)),
    h(
      "div",
      { class: "hand", id: "cards", key: `cards ${who.name}`, role: "group", "aria-label": "Cards", "data-roam": true },
      plays.map((play) =>
        playing(who, play, Boolean(inHand && (state.aim || !play.why_not) && isSame(inHand.aim.play, play))),
      ),
    ),
    inHand && (state.aim || !inHand.aim.play.why_not) && targetsPanel(inHand.aim, inHand.prospects),
    !state.aim && h("div", { class: "gm-others", key: "others" }, aimedOffers(), legends(view, who.name)),
  );
}
