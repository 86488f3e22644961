// Adding combatants: from the library, made up on the spot, or a saved party.

import { button, control, fields, form, formOf, input, menu, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { fetchFrom, quote } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { attackBox, statBoxes, typedStats } from "./game.js";
import { field, line } from "./layout.js";
import { attempt, closeIf, fight, openDialog, redraw, run } from "./state.js";

const COUNTS = ["1", "2", "3", "4", "5", "6", "8", "10", "12"];
const ALWAYS_ASKED = ["hp", "pc", "hidden"];
const WITHOUT_OWN_STATS = [
  ["Armour class", "ac"],
  ["Dexterity", "dex"],
];
/** @type {Record<string, string>} */
const SPELT_OUT = {
  init: "Initiative bonus",
  i: "Initiative (I)",
  a: "Attacks (A)",
  ag: "Agility",
  dex: "Dexterity",
  hd: "Hit die",
  wis: "Wisdom",
  init_dice: "Initiative dice",
};
/** @param {string} stat */
const titled = (stat) => SPELT_OUT[stat] ?? capital(stat.replaceAll("_", " "));

/**
 * Names that begin with the words come first. Of one name, the server puts first the one that `add` takes.
 * @param {string} words
 */
async function search(words) {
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
function meant({ name = "", hp, pc }, found) {
  const starting = found.filter((each) => name && each.name.toLowerCase().startsWith(name.toLowerCase()));
  return hp || pc ? null : starting.sort((a, b) => a.name.length - b.name.length)[0];
}

/**
 * @param {{name: string, source?: string}} creature
 * @param {Values} typed
 */
function command({ name, source }, { count, pc, hidden, hp, ac, dex, attack, zone, wave, alias, more, ...rest }) {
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

export function openAdd() {
  /** @type {Values} */
  let typed = {};
  /** @type {Server.CreatureDescription[]} */
  let found = [];
  /** @type {Server.SavedParty[]} */
  let parties = [];
  /** @type {string[]} The stats and flags that the fight's system reads. */
  let read = [];
  /** @type {string[]} */
  let flags = [];
  let sending = false;

  /**
   * @param {Values} values
   * @param {{name: string, source?: string}} [creature]
   */
  async function add(values, creature) {
    if (sending) return;
    sending = true;
    // Enter can come before the search for the last letter has answered.
    // Only a creature that was clicked has its source named, so that a name alone means what it does to `add`.
    creature ??= { name: meant(values, await search(values.name))?.name ?? values.name };
    closeIf(await run(command(creature, values)));
    sending = false;
  }

  /** @param {string} name */
  const addParty = (name) =>
    run(joined(["party", quote(name), typed.rested && "rested", typed.zone && `zone=${quote(typed.zone)}`])).then(
      closeIf,
    );

  /** @param {string} words */
  async function look(words) {
    const creatures = await search(words);
    if (words === (typed.name ?? "")) found = creatures;
    redraw();
  }

  /** @param {OnForm} event */
  function oninput(event) {
    typed = fields(event.currentTarget);
    if (event.target === control(event.currentTarget, "name")) look(typed.name);
    redraw();
  }

  /**
   * A letter typed in the count begins the name.
   * @param {On<HTMLInputElement, KeyboardEvent>} event
   */
  const onkeydown = (event) => {
    if (/^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey) control(formOf(event), "name").focus();
  };
  /**
   * @param {string} text
   * @param {string} name
   */
  const tick = (text, name) => h("label", {}, input(name, { type: "checkbox", value: "true" }), text);
  /**
   * The keyboard has the box, so Tab passes these by.
   * @param {string} count
   */
  const countButton = (count) =>
    button(
      count,
      (event) => {
        control(formOf(event), "count").value = count;
        typed = fields(formOf(event));
        control(formOf(event), "name").focus();
        redraw();
      },
      { tabindex: -1, "aria-pressed": count === (typed.count || "1") },
    );
  const { zones, system, props } = fight().view;
  const { stats, hit_points } = fight().details;

  function addButtons() {
    const name = meant(typed, found)?.name ?? typed.name;
    return line(
      submit(`Add ${typed.count ?? ""} ${name ?? ""}`),
      name !== typed.name && button(`Add “${typed.name}” as typed`, () => add(typed, { name: typed.name })),
    );
  }

  openDialog("Add combatants", () =>
    form(
      { class: "gm-stack", oninput },
      (values) => add(values),
      line(
        field(
          "How many",
          input("count", {
            inputmode: "numeric",
            pattern: "[1-9][0-9]*",
            placeholder: "1",
            class: "gm-narrow",
            onkeydown,
          }),
        ),
        field("Name, or search the library", input("name", { required: true })),
      ),
      h("div", { class: "gm-line gm-small", role: "group", "aria-label": "A quick count" }, COUNTS.map(countButton)),
      h(
        "div",
        { class: "gm-list gm-found", role: "group", "aria-label": "Library", tabindex: 0 },
        found.map((each) =>
          button(
            [
              h("b", { class: "gm-grow" }, each.name),
              h(
                "span",
                { class: "quiet" },
                joined([each.hp && `${each.hp} hp`, each.ac && `AC ${each.ac}`, each.rules, each.source], " · "),
              ),
            ],
            () => add(typed, each),
            {
              key: `${each.name} ${each.rules} ${each.source}`,
              tabindex: -1,
              "aria-current": each === meant(typed, found),
            },
          ),
        ),
      ),
      line(
        [[hit_points, "hp"], ...(stats.length ? [] : WITHOUT_OWN_STATS), ["Arrives in round", "wave"]].map(
          ([text, name]) => field(text, input(name, { class: "gm-narrow" })),
        ),
        attackBox(),
      ),
      stats.length > 0 &&
        h("div", { class: "gm-line", role: "group", "aria-label": "Stats for the rules" }, statBoxes()),
      h(
        "div",
        { class: "gm-line", role: "group", "aria-label": `Stats for ${props.name}` },
        read
          .filter((stat) => !flags.includes(stat))
          .map((stat) => field(titled(stat), input(`stat:${stat}`, { class: "gm-narrow" }))),
      ),
      line(
        field("Players know them as", input("alias", { placeholder: "their true name" })),
        field("Other stats and flags", input("more", { placeholder: "morale=8 henchman" })),
      ),
      line(
        tick("Player character", "pc"),
        tick("Hidden from players", "hidden"),
        stats.filter((stat) => stat.yes_or_no).map(({ name, label }) => tick(label, `stat:${name}`)),
        h(
          "span",
          { class: "gm-line" },
          read.filter((stat) => flags.includes(stat)).map((flag) => tick(titled(flag), `stat:${flag}`)),
        ),
        zones.length > 0 &&
          h("label", {}, "Zone ", menu({ name: "zone" }, [["", "default"], ...zones.map((zone) => zone.name)])),
      ),
      addButtons(),
      parties.length > 0 &&
        line(
          h("span", { class: "caption" }, "Saved parties"),
          parties.map(({ name, members }) =>
            button(`Add ${name}`, () => addParty(name), { title: members.join(", ") }),
          ),
          tick("Fully rested", "rested"),
        ),
    ),
  );
  look("");
  attempt(async () => ({ parties } = await fetchFrom("shelves")));
  attempt(async () => {
    const catalog = await fetchFrom("catalog");
    flags = catalog.flags;
    const offered = stats.length ? stats.map(({ name }) => name) : WITHOUT_OWN_STATS.map(([, name]) => name);
    read = (catalog.systems.find(({ id }) => id === system)?.stats ?? []).filter(
      (stat) => ![...ALWAYS_ASKED, ...offered].includes(stat),
    );
  });
}
