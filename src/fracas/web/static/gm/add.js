// Adding combatants: from the library, made up on the spot, or a saved party.

import { button, control, fields, form, formOf, input, menu, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { fetchFrom, quote } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { addCommand, creatureMeant, searchLibrary } from "./add-command.js";
import { attackBox, statBoxes } from "./game.js";
import { field, line } from "./layout.js";
import { attempt, fight, openDialog, redraw, runAndClose } from "./state.js";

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

export function openAdd() {
  /** @type {Values} */
  let typed = {};
  /** @type {Server.CreatureDescription[]} */
  let found = [];
  /** @type {Server.SavedParty[]} */
  let parties = [];
  /** @type {string[]} Stats and flags. */
  let systemReads = [];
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
    creature ??= { name: creatureMeant(values, await searchLibrary(values.name))?.name ?? values.name };
    await runAndClose(addCommand(creature, values));
    sending = false;
  }

  /** @param {string} name */
  const addParty = (name) =>
    runAndClose(joined(["party", quote(name), typed.rested && "rested", typed.zone && `zone=${quote(typed.zone)}`]));

  /** @param {string} words */
  async function look(words) {
    const creatures = await searchLibrary(words);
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
    const name = creatureMeant(typed, found)?.name ?? typed.name;
    return line(
      submit(`Add ${typed.count ?? ""} ${name ?? ""}`),
      name !== typed.name &&
        button(
          `Add “${typed.name}” as typed`,
          (event) => formOf(event).reportValidity() && add(typed, { name: typed.name }),
        ),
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
            (event) => control(formOf(event), "count").reportValidity() && add(typed, each),
            {
              key: `${each.name} ${each.rules} ${each.source}`,
              tabindex: -1,
              "aria-current": each === creatureMeant(typed, found),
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
        systemReads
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
          systemReads.filter((stat) => flags.includes(stat)).map((flag) => tick(titled(flag), `stat:${flag}`)),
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
    systemReads = (catalog.systems.find(({ id }) => id === system)?.stats ?? []).filter(
      (stat) => ![...ALWAYS_ASKED, ...offered].includes(stat),
    );
  });
}
