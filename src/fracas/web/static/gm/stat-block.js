// Someone's stat block, set as a book sets it. Each attack and ability in it picks its card.

import { presetButtons } from "../components/presets.js";
import { fact, printed, signed, titled } from "../components/stat-block.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { capital, joined, statLabel } from "../shared/words.js";
import { pickCard } from "./aim.js";
import { handOf } from "./fetched.js";
import { hitPoints } from "./marks.js";
import { fight, run } from "./state.js";
import { canBePicked } from "./turn.js";

const IN_THE_HEAD = ["ac", "size", "type", "class"];

/** @param {Server.CombatantView} who */
const slotChips = (who) =>
  Object.entries(who.spell_slots ?? {}).map(([level, [left, most]]) =>
    h(
      "span",
      { class: "chip", role: "img", "aria-label": `Level ${level} slots: ${left} of ${most}` },
      `L${level} ${"●".repeat(left)}${"○".repeat(most - left)}`,
    ),
  );

/** @param {Server.Play} play */
function partOf({ card }) {
  if (!card) return "action";
  return card.spell_level === null ? card.cost : "spell";
}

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
    {
      key: `${play.kind} ${name}`,
      class: "printed-entry",
      "data-ability": name,
      "data-by-hand": card?.played === false,
    },
    canBePicked(play)
      ? button(name, (event) => pickCard(who, play, event), { class: "printed-lead" })
      : h("b", { class: "printed-lead" }, name),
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
  return { lines, columns, more: hand ? more : [] };
}

/** @param {Server.CombatantView} who */
export function statBlock(who) {
  const hand = handOf(who.name),
    plays = (hand?.plays ?? []).filter((play) => play.name),
    slots = slotChips(who);
  const kind = joined([who.stats?.size, who.stats?.type, who.stats?.class]);
  /** @param {string} part */
  const entries = (part) =>
    present([
      part === "spell" && slots.length > 0 && h("div", { class: "gm-line" }, slots),
      ...plays.filter((play) => partOf(play) === part).map((play) => entry(who.name, play)),
    ]);
  return printed({ kind, ...figures(who, hand), entries, text: who.stat_block }, { id: "sheet", key: "sheet" });
}
