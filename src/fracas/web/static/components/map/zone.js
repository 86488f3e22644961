// One zone, with the tokens, melees and fixtures in it.

import { h } from "../../shared/dom.js";
import { present } from "../../shared/lists.js";
import { colourOf, joined, numbered } from "../../shared/words.js";
import { icon } from "../icons.js";
import { healthBar } from "../overview.js";
import { token as avatar } from "../token.js";

/** @type {Record<string, string>} */
const MOVE = { difficult: "difficult", blocked: "no way" };
/** @type {Record<string, string>} */
const SIGHT = { cover: "cover", blocked: "no sight" };
const PACK = 4;
const MOST_SIGNS = 3;

/** @param {Server.ExitView} border */
export const borderWords = (border) => present([MOVE[border.move], SIGHT[border.sight]]);

/**
 * @param {ZoneMap.Scene} scene
 * @param {Server.ZoneView} zone
 * @param {Props<HTMLDivElement>} placing
 * @param {(exit: Server.ExitView) => boolean} isDrawn
 */
export function zoneBox(scene, zone, placing, isDrawn) {
  // Each token is drawn once: in its melee, or else at its fixture, or else with its allies.
  const left = new Set(zone.who);
  /** @param {string[]} names */
  const take = (names) => names.filter((name) => left.delete(name));
  const melees = zone.melees.map((names) => melee(scene, take(names)));
  const fixtures = zone.fixtures.map((fixture) => fixtureBox(scene, fixture, take(fixture.who)));
  const groups = zone.who.map((name) => {
    const group = take([name]);
    for (const each of group) group.push(...take(scene.person(each).beside));
    return group;
  });
  const together = groups
    .filter((group) => group.length > 1)
    .map((group) =>
      h("div", { class: "map-beside", role: "group", "aria-label": "Side by side" }, tokens(scene, group)),
    );
  const alone = tokens(scene, groups.filter((group) => group.length === 1).flat());
  const exits = zone.exits.map((exit) =>
    h("p", { class: isDrawn(exit) ? "for-readers" : "map-exit" }, [`To ${exit.to}`, ...borderWords(exit)].join(", ")),
  );
  return h(
    "div",
    {
      class: "map-zone",
      key: `zone ${zone.name}`,
      ...marks(scene, "zone", zone.name),
      "data-secret": zone.secret,
      ...placing,
    },
    handle(scene, "zone", zone.name, { class: "map-name" }, h("b", {}, zone.name), zone.secret && tag("hidden")),
    h("div", { class: "map-floor" }, melees, together, alone, fixtures),
    exits,
    scene.arranger?.handles(zone.name),
  );
}

/**
 * @param {ZoneMap.Scene} scene
 * @param {string[]} names
 */
function melee(scene, names) {
  const members = names.map((name) => scene.person(name));
  const sides = [...new Set(members.map((who) => who.side))];
  const pairs = new Map(
    members.flatMap((who) => who.at_reach.map((other) => [[who.name, other].sort().join("\n"), [who.name, other]])),
  );
  const apart = members.every((who) => who.engaged.every((other) => pairs.has([who.name, other].sort().join("\n"))));
  return h(
    "div",
    { class: `map-melee${apart ? " reach" : ""}`, role: "group", "aria-label": apart ? "Melee at reach" : "Melee" },
    sides.map((side, at) => [
      at > 0 &&
        h("span", { class: "map-versus" }, icon("engage"), apart ? "reach" : h("span", { class: "for-readers" }, "vs")),
      tokens(
        scene,
        members.filter((who) => who.side === side).map((who) => who.name),
      ),
    ]),
    !apart &&
      [...pairs.values()].map((pair) => h("span", { class: "map-versus reach" }, `${pair.join(" and ")} at reach`)),
  );
}

/**
 * @param {ZoneMap.Scene} scene
 * @param {Server.FixtureView} fixture
 * @param {string[]} here
 */
function fixtureBox(scene, fixture, here) {
  const traits = [
    fixture.cover && "cover",
    fixture.difficult && "difficult",
    fixture.effect,
    fixture.secret && "hidden",
  ];
  const elsewhere = fixture.who.filter((name) => !here.includes(name));
  return h(
    "div",
    {
      class: "map-fixture",
      key: `fixture ${fixture.name}`,
      ...marks(scene, "fixture", fixture.name),
      "data-secret": fixture.secret,
    },
    handle(
      scene,
      "fixture",
      fixture.name,
      { class: "map-name" },
      icon(fixture.cover ? "cover" : "fixture"),
      fixture.name,
      present(traits).map(tag),
    ),
    tokens(scene, here),
    elsewhere.length > 0 && tag(`with ${elsewhere.join(", ")}`),
  );
}

/**
 * Many of a kind are named once and told apart by number, so that a horde takes a few lines.
 * @param {ZoneMap.Scene} scene
 * @param {string[]} names
 */
function tokens(scene, names) {
  /** @param {string} name */
  const kindOf = (name) => numbered(name).kind;
  return names.map((name) => {
    const kind = kindOf(name);
    const pack = kind ? names.filter((each) => kindOf(each) === kind) : [];
    if (pack.length < PACK) return token(scene, name);
    return (
      name === pack[0] &&
      h(
        "div",
        { class: "map-pack", key: `pack ${kind}` },
        h("span", { "aria-hidden": true }, `${kind} `),
        pack.map((each) => token(scene, each, true)),
      )
    );
  });
}

/**
 * @param {ZoneMap.Scene} scene
 * @param {string} name
 * @param {boolean} [inPack]
 */
function token(scene, name, inPack = false) {
  const who = scene.person(name);
  const [up, hidden, caught] = [
    scene.view.up.includes(name),
    who.flags?.includes("hidden"),
    scene.caught.includes(name),
  ];
  const selected = scene.options.selected.includes(name);
  const props = {
    class: "map-token",
    key: `token ${name}`,
    ...marks(scene, "token", name),
    "data-side": colourOf(who.side),
    "data-long": name.split(" ").some((word) => word.length > 12),
    "data-by-number": inPack && !who.picture && who.status === "up",
    "data-up": up,
    "data-down": who.status !== "up",
    "data-secret": hidden,
    "data-selected": selected,
    "data-caught": caught,
    ...scene.hands?.grip(name),
  };
  const reaction = who.reaction && joined([who.reaction, who.defending]);
  const unseen = joined([who.side, up && "up", selected && "selected", ...who.effects], ", ");
  const signs = present([who.hp === null && who.health === "bloodied" && who.health, ...who.effects]);
  const tags = present([who.status !== "up" && who.status, hidden && "hidden", reaction, caught && "hit"]).map(tag);
  return handle(
    scene,
    "token",
    name,
    props,
    h(
      "span",
      { class: "map-figure" },
      avatar(who, "medium", { up }),
      who.hp !== null && who.max_hp !== null && who.status === "up" && who.hp < who.max_hp && healthBar(who),
      h(
        "span",
        { class: "map-signs" },
        signs.slice(0, MOST_SIGNS).map((sign) => icon(sign)),
      ),
    ),
    h("b", { class: inPack ? "for-readers" : null }, name),
    h("span", { class: "for-readers" }, ` (${unseen})`),
    tags,
  );
}

/** @param {string} text */
const tag = (text) => h("small", {}, ` ${text}`);

/**
 * @param {ZoneMap.Scene} scene
 * @param {ZoneMap.Kind} kind
 * @param {string} name
 */
function marks({ hands, lit }, kind, name) {
  return { "data-kind": kind, "data-name": name, "data-lit": Boolean(lit?.(kind, name).length), onclick: hands?.press };
}

/**
 * The part of a thing that takes the focus: a button only when pressing it does something.
 * @param {ZoneMap.Scene} scene
 * @param {ZoneMap.Kind} kind
 * @param {string} name
 * @param {Props} props
 * @param {...Child} children
 */
function handle({ hands, lit, options }, kind, name, props, ...children) {
  const verbs = [...new Set(lit?.(kind, name).map((offer) => offer.verb))];
  const select = kind === "token" && options.onSelect;
  if (!hands && select) props.onclick = (event) => select(name, event);
  // A crowd of words would hide the names, so only a zone spells out what pressing it does.
  const words = h(
    "span",
    { class: kind === "zone" ? null : "for-readers" },
    ` ${verbs[0]}${verbs.length > 1 ? "…" : ""}`,
  );
  const hint = verbs.length > 0 && h("small", { class: "map-verb" }, icon(verbs[0]), words);
  return select || hint ? h("button", { type: "button", ...props }, children, hint) : h("span", props, children);
}
