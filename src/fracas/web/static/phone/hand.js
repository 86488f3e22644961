// A character's attacks, spells and features, as cards to tap.

import { card } from "../components/card.js";
import { h } from "../shared/dom.js";
import { fetchFrom } from "../shared/server.js";
import { joined } from "../shared/words.js";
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
export async function keepFaces(own, redraw) {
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
export function hand(snapshot, phone) {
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
   * @param {Child[]} cards
   */
  const part = (title, cards) =>
    cards.length > 0 && [
      h("h2", { key: title, class: "caption" }, title),
      h("div", { key: title, class: "hand" }, cards),
    ];
  return [
    part("Attacks", (who.attacks?.length ? who.attacks.map(({ name }) => name) : [""]).map(attack)),
    ["Spells", "Features", "Reactions", "Traits"].map((title) =>
      part(title, known.filter((each) => headingOf(each) === title).map(ability)),
    ),
  ];
}
