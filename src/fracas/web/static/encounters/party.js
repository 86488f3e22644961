// Who faces it: saved parties, and ready-made characters.

import { icon } from "../components/icons.js";
import { field } from "../preparing/field.js";
import { part } from "../preparing/frame.js";
import { button, menu } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { choice, focusOn, line, remover, startsIn, tick } from "./controls.js";
import { render } from "./page.js";
import { addTroop, inParty, levels, troopLine } from "./troops.js";
import { changed, heard, newId, outline } from "./work.js";

let choosing = false;
let level = "1";

const members = () => outline().troops.filter(inParty);
const readyMade = () => members().filter((troop) => troop.calling);
const usualZone = () => [...outline().parties, ...members()][0]?.zone || (outline().zones[0]?.id ?? "");

/**
 * @param {string} calling
 * @param {string} wanted
 */
const within = (calling, wanted) =>
  String(Math.min(Number(wanted), heard.rehearsal?.callings.find(({ name }) => name === calling)?.highest ?? Infinity));

/** @param {string} calling */
function addReadyMade(calling) {
  const taken = new Set(outline().troops.map((troop) => troop.name));
  let name = capital(calling);
  for (let number = 2; taken.has(name); number++) name = `${capital(calling)} ${number}`;
  addTroop({ name, pc: true, calling, level: within(calling, level), zone: usualZone() });
  changed();
}

/** @param {Server.Calling[]} callings */
function classes(callings) {
  /** @param {On<HTMLSelectElement>} event */
  const onchange = ({ currentTarget }) => {
    level = currentTarget.value;
    for (const troop of readyMade()) troop.level = within(troop.calling, level);
    changed();
  };
  return h(
    "div",
    { key: "classes", class: "panel padded classes" },
    field("level", "Level of all", {}, (props) =>
      menu({ ...props, value: level, onchange }, levels(Math.max(...callings.map((each) => each.highest)))),
    ),
    h(
      "div",
      { class: "row", role: "group", "aria-label": "Classes to add" },
      callings.map(({ name }) => button([icon("add"), capital(name)], () => addReadyMade(name), { key: name })),
    ),
  );
}

/**
 * @param {Server.Company} party
 * @param {string[]} saved
 */
const partyLine = (party, saved) =>
  line(
    party,
    party.name,
    h(
      "div",
      { class: "who" },
      h("span", { class: "crest" }, icon("party")),
      h(
        "div",
        {},
        h("b", { class: "title" }, party.name),
        h("small", { class: "quiet" }, heard.rehearsal?.figures[party.id]),
      ),
    ),
    h(
      "div",
      { class: "settings" },
      choice(
        party,
        "name",
        "Saved party",
        saved.map((name) => [name, name]),
      ),
      startsIn(party),
      tick(party, "rested", "Rested"),
      remover(outline().parties, party, party.name),
    ),
  );

/** @param {string[]} saved */
export function partyPart(saved) {
  const { parties } = outline();
  const callings = heard.rehearsal?.callings ?? [];
  const joins = heard.rehearsal?.joins;
  const spare = saved.find((name) => !parties.some((party) => party.name === name));
  const addParty = () => {
    const id = newId();
    parties.push({ id, name: spare ?? "", rested: false, zone: usualZone() });
    changed();
    focusOn(id);
  };
  const toggle = () => {
    choosing = !choosing;
    level = readyMade()[0]?.level ?? level;
    render();
  };
  const lines = [...parties.map((party) => partyLine(party, saved)), ...members().map(troopLine)];
  return part(
    "Party",
    h(
      "div",
      { class: "row adding" },
      spare && button([icon("party"), "A saved party"], addParty, { key: "saved" }),
      callings.length > 0 &&
        button([icon(choosing ? "up" : "person"), "Ready-made characters"], toggle, {
          key: "ready",
          "aria-expanded": choosing,
        }),
    ),
    choosing && callings.length > 0 && classes(callings),
    joins && h("p", { key: "joins", class: "aside toned", "data-tone": "warn" }, joins),
    lines.length
      ? h("ul", { class: "panel lines" }, lines)
      : h("p", { class: "quiet" }, "Nobody yet. You can also add them once the fight is made."),
  );
}
