// The map: its zones, borders and fixtures, and a drawing of who starts where.

import { icon } from "../components/icons.js";
import { zoneMap } from "../components/map/map.js";
import { askFirst } from "../preparing/asking.js";
import { part } from "../preparing/frame.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { box, choice, focusOn, line, remover, tick, zoneChoices } from "./controls.js";
import { changed, hasMistakes, heard, newId, outline } from "./work.js";

/** @type {[string, string][]} */
const MOVE = [
  ["open", "Open"],
  ["difficult", "Difficult"],
  ["blocked", "No way"],
];
/** @type {[string, string][]} */
const SIGHT = [
  ["clear", "Clear"],
  ["cover", "Cover"],
  ["blocked", "No sight"],
];

const everyone = () => [...outline().parties, ...outline().troops];
/** @param {string} id */
const nameOf = (id) => outline().zones.find((zone) => zone.id === id)?.name ?? "";

/**
 * @param {string} stem
 * @param {{name: string}[]} others
 */
function unused(stem, others) {
  let number = others.length + 1;
  while (others.some(({ name }) => name === `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/**
 * @param {string} one
 * @param {string} other
 */
function join(one, other) {
  const id = newId();
  outline().borders.push({ id, one, other, move: "open", sight: "clear" });
  return id;
}

/** It borders the last. Everyone starts in the first, so that nobody is left off the map. */
function addZone() {
  const { zones } = outline();
  const [before, id] = [last(zones), newId()];
  zones.push({ id, name: unused("Zone", zones), hidden: false });
  if (before) join(before.id, id);
  else for (const each of everyone()) each.zone = id;
  changed();
  focusOn(id);
}

/** Two zones that have no border yet. */
function unjoined() {
  const { zones, borders } = outline();
  const joined = new Set(borders.flatMap(({ one, other }) => [`${one}\n${other}`, `${other}\n${one}`]));
  for (const [at, one] of zones.entries())
    for (const other of zones.slice(at + 1)) if (!joined.has(`${one.id}\n${other.id}`)) return [one.id, other.id];
  return null;
}

function addFixture() {
  const { fixtures, zones } = outline();
  const id = newId();
  const name = unused("Fixture", fixtures);
  fixtures.push({ id, name, zone: zones[0].id, cover: false, difficult: false, hidden: false, effect: "" });
  changed();
  focusOn(id);
}

/** @param {Server.Ground} zone */
async function clear({ id, name }) {
  const all = outline();
  const elsewhere = all.zones.find((zone) => zone.id !== id);
  const moving = everyone().filter((each) => each.zone === id);
  const moved = elsewhere && moving.length ? ` Whoever starts there will start in ${elsewhere.name}.` : "";
  if (!(await askFirst(`Remove ${name}?`, `Its borders and fixtures go with it.${moved}`, "Remove"))) return false;
  all.borders = all.borders.filter(({ one, other }) => one !== id && other !== id);
  all.fixtures = all.fixtures.filter(({ zone }) => zone !== id);
  for (const each of moving) each.zone = elsewhere?.id ?? "";
  return true;
}

/** @param {Server.Ground} zone */
const zoneLine = (zone) =>
  line(
    zone,
    `The zone ${zone.name}`,
    box(zone, "name", "Name"),
    tick(zone, "hidden", "Hidden"),
    remover(outline().zones, zone, zone.name, () => clear(zone)),
  );

/** @param {Server.Way} border */
function borderLine(border) {
  const name = `the border of ${nameOf(border.one)} and ${nameOf(border.other)}`;
  return line(
    border,
    name,
    choice(border, "one", "From", zoneChoices()),
    choice(border, "other", "To", zoneChoices()),
    choice(border, "move", "Crossing", MOVE),
    choice(border, "sight", "Sight", SIGHT),
    remover(outline().borders, border, name),
  );
}

/** @param {Server.Furnishing} fixture */
const fixtureLine = (fixture) =>
  line(
    fixture,
    `The fixture ${fixture.name}`,
    box(fixture, "name", "Name"),
    choice(fixture, "zone", "Zone", zoneChoices()),
    box(fixture, "effect", "Effect", { placeholder: "None" }),
    tick(fixture, "cover", "Cover"),
    tick(fixture, "difficult", "Difficult"),
    tick(fixture, "hidden", "Hidden"),
    remover(outline().fixtures, fixture, fixture.name),
  );

/**
 * @param {string} title
 * @param {Child[]} lines
 */
const group = (title, lines) =>
  lines.length > 0 &&
  h(
    "ul",
    { key: title, class: "panel lines ground", "data-of": title },
    h("li", { class: "caption wave" }, title),
    lines,
  );

function drawing() {
  const view = heard.rehearsal?.view;
  const options = { selected: [], offers: [], actor: null, gm: false, compact: false };
  if (!view?.zones.length) return null;
  return h(
    "div",
    {
      key: "drawn",
      class: "panel drawn",
      tabindex: "0",
      role: "group",
      "aria-label": hasMistakes() ? "The map before the mistake" : "Who starts where",
    },
    zoneMap(view, options),
  );
}

export function mapPart() {
  const { zones, borders, fixtures } = outline();
  const pair = unjoined();
  const addBorder = () => {
    const id = pair ? join(pair[0], pair[1]) : "";
    changed();
    focusOn(id);
  };
  return part(
    "Map",
    h(
      "div",
      { class: "row adding" },
      button([icon("zone"), "Add a zone"], addZone),
      zones.length > 1 && button([icon("map"), "Add a border"], addBorder, { key: "border", disabled: !pair }),
      zones.length > 0 && button([icon("fixture"), "Add a fixture"], addFixture, { key: "fixture" }),
    ),
    zones.length === 0 && h("p", { class: "quiet" }, "With no map, everyone can reach everyone."),
    drawing(),
    group("Zones", zones.map(zoneLine)),
    group("Borders", borders.map(borderLine)),
    group("Fixtures", fixtures.map(fixtureLine)),
  );
}
