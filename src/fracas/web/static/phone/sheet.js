// A character's numbers, and their attacks, spells and features as cards.

import { card, pips } from "../components/card.js";
import { icon } from "../components/icons.js";
import { healthBar, listed } from "../components/overview.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { fetchFrom } from "../shared/server.js";
import { capital, deathSaves, hitPointUnit, joined } from "../shared/words.js";
import { acting } from "./acting.js";

/** @type {Record<string, string>} */
const SIGNS = { melee: "attack", ranged: "bow", area: "spell", heal: "heal", spell: "spell", feature: "feature" };

/** @type {Record<string, string>} For those that do no damage. */
const TONES = { area: "magic", spell: "magic", heal: "good", feature: "accent" };

/** @type {Server.CardFace[]} */
let faces = [];
let fetchedFor = "";

/**
 * The figures on the cards change only with a sheet, and are fetched again only then.
 * @param {Server.CombatantView[]} own
 * @param {() => void} redraw
 */
async function keepFaces(own, redraw) {
  const key = JSON.stringify(own.map((who) => [who.name, who.stats, who.attacks, who.abilities?.map((it) => it.text)]));
  if (key === fetchedFor) return;
  fetchedFor = key;
  try {
    const found = await fetchFrom("faces");
    if (key !== fetchedFor) return;
    faces = found;
    redraw();
  } catch {
    fetchedFor = ""; // the cards work without them, and the next view tries again
  }
}

/**
 * @param {string} who
 * @param {boolean} attack
 * @param {string} name
 */
export const faceOf = (who, attack, name) =>
  faces.find((each) => each.who === who && each.attack === attack && each.name === name);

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

/** @param {Server.AbilityView} ability */
function headingOf({ kind, level }) {
  if (kind === "trait") return "Traits";
  if (kind === "reaction") return "Reactions";
  return level === null ? "Features" : "Spells";
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
function cards(snapshot, phone) {
  const { who, offers } = acting(snapshot, phone);
  // On their turn, what is not on offer can't be played. An open roll only holds things up.
  const judged = offers.length > 0 && !snapshot.my_asks.length;
  const offered = new Set(snapshot.details.offers.map(({ actor, ability }) => actor === who.name && ability));
  /**
   * @param {"attack" | "ability"} menu
   * @param {string} name
   * @param {Partial<import("../components/card.js").Face>} more
   */
  function play(menu, name, more) {
    const face = faceOf(who.name, menu === "attack", name);
    const pressed = phone.menu === menu && phone.held === name;
    const usual = TONES[face?.does ?? ""];
    const look = { icon: face?.damage_type || SIGNS[face?.does ?? ""], tone: face?.damage_type || usual };
    return card(
      { title: name || "attack", figures: face?.figures, pressed, ...look, ...more },
      { key: name, [`data-${menu}`]: name, onclick: () => phone.show(pressed ? { menu: null } : { menu, held: name }) },
    );
  }
  /** @param {string} name */
  function attack(name) {
    const { most, does } = faceOf(who.name, true, name) ?? {};
    const open = offers.some(
      ({ verb, weapon }) => (verb === "attack" && weapon === name) || (verb === "charge" && does !== "ranged"),
    );
    return play("attack", name, { tag: most && `${most} attacks`, spent: judged && !open });
  }
  /** @param {Server.AbilityView} view */
  function ability({ name, kind, level, left, ready, preset, played }) {
    const most = faceOf(who.name, false, name)?.most;
    const cost = [level !== null && (level ? `level ${level}` : "cantrip"), kind === "bonus action" && "bonus"];
    return play("ability", name, {
      tag: joined([...cost, preset && "preset", !played && "by hand"], " · "),
      uses: most && left !== null ? { left, most } : null,
      spent: !ready || (judged && ["action", "bonus action"].includes(kind) && !offered.has(name)),
    });
  }
  const known = [...(who.abilities ?? [])].sort((a, b) => (a.level ?? 0) - (b.level ?? 0));
  /**
   * @param {string} title
   * @param {Child[]} hand
   */
  const part = (title, hand) =>
    hand.length > 0 && [
      h("h2", { key: title, class: "caption" }, title),
      h("div", { key: title, class: "hand" }, hand),
    ];
  return [
    part("Attacks", (who.attacks?.length ? who.attacks.map(({ name }) => name) : [""]).map(attack)),
    ["Spells", "Features", "Reactions", "Traits"].map((title) =>
      part(title, known.filter((each) => headingOf(each) === title).map(ability)),
    ),
  ];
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
    cards(snapshot, phone),
    own.filter((each) => each !== who).map((each) => character(each, details)),
  ];
}
