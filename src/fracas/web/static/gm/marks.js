// Someone's hit points, conditions and other marks, wherever the GM screen shows them.

import { icon } from "../components/icons.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { joined, saveMarks } from "../shared/words.js";
import { fight } from "./state.js";

/** @typedef {{label: string, sign: string, detail?: string, meaning?: string, tone?: string}} Mark */

const ROOM = 28; // letters in a row

/** @param {Server.CombatantView} who */
export const effectsOf = (who) =>
  who.effects.map((label, index) => ({
    label,
    detail: who.effect_details[index],
    meaning: who.effect_meanings[index],
  }));

/** @param {Server.CombatantView} who */
export function hitPoints(who) {
  if (who.hp === null) return who.damage ? `−${who.damage}` : "";
  return `${who.hp}/${who.max_hp}${who.temp_hp ? ` +${who.temp_hp}` : ""}`;
}

/**
 * @param {Server.CombatantView} who
 * @returns {Mark[]}
 */
export function marksOf(who) {
  /**
   * @param {string | false | null | undefined} label
   * @param {string} sign
   */
  const mark = (label, sign) => label && { label, sign };
  const hidden =
    who.flags?.includes("hidden") || fight().view.zones.some((zone) => zone.secret && zone.name === who.zone);
  return present([
    mark(who.status !== "up" && joined([who.status, saveMarks(who)]), who.status === "down" ? "dying" : who.status),
    mark(who.flags?.includes("surprised") && "surprised", "surprised"),
    mark(hidden && "hidden", "hidden"),
    mark(who.alias && `as ${who.alias}`, "person"),
    mark(who.delaying && "delaying", "delay"),
    mark(who.readied && "readied", "aim"),
    mark(who.away && "away", "post"),
    mark(who.queued && "queued", "post"),
    mark(who.holding && `has ${who.holding}`, "interact"),
    ...effectsOf(who).map((effect) => ({ ...effect, sign: effect.label, tone: "warn" })),
    mark(who.reaction && joined([who.reaction, who.defending]), "reaction"),
    mark(who.declared && `“${who.declared}”`, "declare"),
  ]);
}

/**
 * Where they would not fit, the times and then the labels give way to the icons.
 * @param {Server.CombatantView} who
 */
export function markChips(who) {
  const marks = marksOf(who);
  /** @param {(mark: Mark) => string} words */
  const fits = (words) => marks.length < 2 || marks.map((each) => `   ${words(each)}`).join("").length <= ROOM;
  /** @param {Mark} mark */
  const whole = ({ label, detail }) => joined([label, detail], " · ");
  const detailed = fits(whole),
    labelled = fits(({ label }) => label);
  return marks.map((mark) =>
    h(
      "span",
      { class: "chip", "data-tone": mark.tone, title: joined([whole(mark), mark.meaning], "\n") },
      icon(mark.sign),
      h("span", { class: !labelled && "for-readers" }, detailed || !labelled ? whole(mark) : mark.label),
    ),
  );
}
