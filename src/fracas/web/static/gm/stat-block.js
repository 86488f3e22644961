// Someone's stat block, set as a book sets it. Each attack and ability in it picks its card.

import { presetButtons, slotChips } from "../components/abilities.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { capital, joined, statLabel } from "../shared/words.js";
import { pickCard } from "./aim.js";
import { handOf } from "./fetched.js";
import { hitPoints } from "./marks.js";
import { fight, run } from "./state.js";
import { canBePicked } from "./turn.js";

const HEADINGS = {
  trait: "Traits",
  action: "Actions",
  "bonus action": "Bonus actions",
  free: "Features",
  reaction: "Reactions",
  spell: "Spells",
  legendary: "Legendary actions",
  lair: "Lair actions",
};
const IN_THE_HEAD = ["ac", "size", "type", "class"];

/** @param {number} number */
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Two letters are initials: CR, Spell DC.
 * @param {string} label
 */
const titled = (label) =>
  capital(
    label
      .split(" ")
      .map((word) => (word.length === 2 ? word.toUpperCase() : word))
      .join(" "),
  );

/** @param {Server.Play} play */
function partOf({ card }) {
  if (!card) return "action";
  return card.spell_level === null ? card.cost : "spell";
}

/**
 * @param {string} label
 * @param {Child} value
 */
const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/**
 * @param {string} who
 * @param {Server.Play} play
 */
function entry(who, play) {
  const { name, card } = play;
  const preset = card?.presets.some(({ mode, chosen }) => chosen && mode !== "off");
  const facts =
    card &&
    joined([card.uses && `${card.uses.left}/${card.uses.most}`, preset && "preset", !card.played && "by hand"], " · ");
  return h(
    "div",
    { key: `${play.kind} ${name}`, class: "gm-entry", "data-ability": name, "data-by-hand": card?.played === false },
    canBePicked(play)
      ? button(name, (event) => pickCard(who, play, event), { class: "gm-lead" })
      : h("b", { class: "gm-lead" }, name),
    " ",
    facts && [h("span", { class: "chip" }, facts), " "],
    play.text,
    card && presetButtons(card, run),
  );
}

/**
 * @param {Server.CombatantView} who
 * @param {Server.Hand | null} hand
 */
function figures(who, hand) {
  const scores = hand?.scores ?? [],
    stats = who.stats ?? {},
    ownStats = fight().details.stats.flatMap(({ name }) => (name in stats ? [name] : []));
  const columns = ownStats.length
    ? ownStats.map((name) => fact(statLabel(fight(), name), stats[name]))
    : scores.map(({ name, score, modifier }) => fact(name, [score, h("small", {}, signed(modifier))]));
  const said = [
    ...IN_THE_HEAD,
    ...(ownStats.length ? ownStats : scores.map(({ name }) => name)),
    ...scores.map(({ name }) => `${name}_save`),
  ];
  const saves = scores.flatMap(({ name, save }) => (save === null ? [] : [`${capital(name)} ${signed(save)}`]));
  const lines = present([
    who.ac !== null && fact("Armour class", who.ac_text),
    who.hp !== null && fact(capital(fight().details.hit_points), hitPoints(who)),
  ]);
  const more = present([
    saves.length > 0 && fact("Saves", saves.join(", ")),
    ...Object.keys(stats).map((name) => !said.includes(name) && fact(titled(statLabel(fight(), name)), stats[name])),
  ]);
  return [
    lines.length > 0 && h("dl", { class: "gm-facts-list", key: "lines" }, lines),
    columns.length > 0 && h("dl", { class: "gm-scores", key: "scores" }, columns),
    hand && more.length > 0 && h("dl", { class: "gm-facts-list", key: "more" }, more),
  ];
}

/** @param {Server.CombatantView} who */
export function statBlock(who) {
  const hand = handOf(who.name),
    plays = (hand?.plays ?? []).filter((play) => play.name),
    slots = slotChips(who);
  const kind = joined([who.stats?.size, who.stats?.type, who.stats?.class]);
  return h(
    "article",
    { class: "gm-book", id: "sheet", key: "sheet", "aria-label": "Stat block" },
    kind && h("p", { key: "kind" }, h("i", {}, capital(kind))),
    figures(who, hand),
    Object.entries(HEADINGS).map(([part, heading]) => {
      const own = plays.filter((play) => partOf(play) === part),
        slotted = part === "spell" && slots.length > 0;
      return (
        (own.length > 0 || slotted) &&
        h(
          "section",
          { key: part },
          h("h3", {}, heading),
          slotted && h("div", { class: "gm-line" }, slots),
          own.map((play) => entry(who.name, play)),
        )
      );
    }),
    who.stat_block && h("p", { class: "gm-block", key: "text" }, who.stat_block),
  );
}
