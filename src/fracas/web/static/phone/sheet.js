// The Sheet tab: each character's numbers and state, above the hand of the one who acts.

import { pips } from "../components/card.js";
import { icon } from "../components/icons.js";
import { healthBar, listed } from "../components/overview.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { capital, deathSaves, hitPointUnit, joined } from "../shared/words.js";
import { acting } from "./acting.js";
import { hand, keepFaces } from "./hand.js";

/** @param {Server.CombatantView} who */
const slots = (who) =>
  Object.entries(who.spell_slots ?? {}).map(([level, [left, most]]) =>
    h(
      "span",
      { class: "chip", "data-tone": "magic", role: "img", "aria-label": `Level ${level} slots: ${left} of ${most}` },
      h("b", {}, level),
      pips(left, most),
    ),
  );

/**
 * @param {Server.CombatantView} who
 * @param {Server.Details} details
 */
function chipsOf(who, details) {
  /** @param {Server.GameStat} stat */
  const figure = ({ name, label, yes_or_no }) => {
    const value = who.stats?.[name] ?? who.stats?.[label.toLowerCase()]; // as armour is, when it goes by place
    return Boolean(value) && (yes_or_no ? label : `${label} ${value}`);
  };
  const presets = who.abilities?.filter(({ name, preset }) => preset && name.toLowerCase() !== who.reaction) ?? [];
  /** @type {[sign: string, text: string | false | null | undefined][]} */
  const states = [
    ["dying", who.status !== "up" && who.status],
    ["dying", who.death_saves && `death saves: ${deathSaves(who)}`],
    ["temp", Boolean(who.temp_hp) && `${who.temp_hp} temporary`],
    ["zone", who.zone && `in ${who.zone}`],
    ["attack", who.engaged.length > 0 && `fighting ${listed(who.engaged)}`],
    ["reaction", who.reaction && `reaction: ${joined([who.reaction, who.defending])}`],
    ["reaction", presets.length > 0 && `preset: ${listed(presets.map(({ name }) => name))}`],
    ["aim", who.readied && `ready: ${who.readied}`],
    ["declare", who.declared && `declared: ${who.declared}`],
    ["time", who.away && "away"],
  ];
  return [
    present(details.stats.map(figure)).map((text) => h("span", { class: "chip" }, text)),
    states.map(([sign, text]) => text && h("span", { class: "chip" }, icon(sign), text)),
    Object.entries(who.counters ?? {}).map(([name, [left, most]]) =>
      h("span", { class: "chip" }, name, pips(left, most)),
    ),
  ];
}

/**
 * @param {Server.CombatantView} who
 * @param {Server.Details} details
 */
function character(who, details) {
  const calling = who.stats?.class && capital(joined([who.stats.class, who.stats.level]));
  return h(
    "div",
    { key: `mine ${who.name}`, class: "panel character" },
    h(
      "div",
      { class: "numbers" },
      token(who),
      h("div", {}, h("h2", { class: "title" }, who.name), calling && h("p", { class: "quiet" }, calling)),
      who.ac !== null && h("span", {}, h("b", {}, who.ac_text), " ", h("small", {}, "AC")),
      who.hp !== null &&
        h("span", {}, h("b", {}, who.hp), who.max_hp ? `/${who.max_hp} ` : " ", h("small", {}, hitPointUnit(details))),
      who.hp === null && Boolean(who.damage) && h("span", {}, h("b", {}, who.damage), " ", h("small", {}, "damage")),
    ),
    healthBar(who),
    slots(who).length > 0 && h("p", { class: "chips" }, h("span", { class: "caption" }, "Slots"), slots(who)),
    h("p", { class: "chips" }, chipsOf(who, details)),
    who.queued && h("p", {}, h("b", {}, "Queued"), " ", who.queued),
    who.standing_order && h("p", {}, h("b", {}, "Standing order"), " ", who.standing_order),
    who.effects.map((label, index) =>
      h(
        "p",
        {},
        h("b", {}, icon(label, "condition"), " ", label),
        " ",
        joined([who.effect_details[index], who.effect_meanings[index]], " · "),
      ),
    ),
  );
}

/**
 * The cards are those of whom the buttons act for, and the player's other characters follow.
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function sheet(snapshot, phone) {
  const { view, mine, details } = snapshot;
  const own = view.combatants.filter(({ name }) => mine.includes(name));
  const { who } = acting(snapshot, phone);
  const blank = who.name === snapshot.you && who.hp === null && !who.attacks?.length && view.stage === "ready";
  keepFaces(own, phone.redraw);
  return [
    character(who, details),
    blank && button("Fill in my sheet", () => phone.show({ menu: "Character" }), { key: "fill", class: "primary" }),
    hand(snapshot, phone),
    own.filter((each) => each !== who).map((each) => character(each, details)),
  ];
}
