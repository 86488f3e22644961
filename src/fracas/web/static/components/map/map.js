// The zone map as a picture. What can be done on it comes from hands.js and editor.js, which load when needed.

import { find, findAll, h, patch } from "../../shared/dom.js";
import { last } from "../../shared/lists.js";
import { sure } from "../../shared/sure.js";
import { grid } from "./grid.js";
import { isArranged, plan } from "./plan.js";

/** @type {ZoneMap.Live | undefined} A page has one map that takes commands, so what it was last given is kept here. */
let live;
const requested = new Set();
let followed = "";

function redraw() {
  const root = find(".zone-map[data-live]");
  if (root && live) patch(root, ...zoneMap(live.view, live.options).childNodes);
}

/**
 * @param {ZoneMap.Live} map
 * @param {"hands" | "editor"} part
 */
async function load(map, part) {
  if (requested.has(part)) return;
  requested.add(part);
  if (part === "hands") map.hands = (await import("./hands.js")).attach(map);
  else map.editor = (await import("./editor.js")).attach(map);
  redraw();
}

/**
 * Keep what it was given, and give the parts that act on it, as far as they have loaded.
 * @param {Server.View} view
 * @param {ZoneMap.Options} options
 */
function takeCommands(view, options) {
  live ??= { view, options, redraw };
  live.view = view;
  live.options = options;
  if (view.zones.length) load(live, "hands");
  if (options.gm) {
    load(live, "editor");
    follow(view, last(options.selected));
  }
  return { hands: view.zones.length ? live.hands : undefined, editor: options.gm ? live.editor : undefined };
}

/**
 * A large map scrolls, so it goes to whoever has just been selected or has just moved.
 * @param {Server.View} view
 * @param {string | undefined} name
 */
function follow(view, name) {
  const where = `${name}\n${view.combatants.find((who) => who.name === name)?.zone}`;
  if (where === followed) return;
  followed = where;
  requestAnimationFrame(() => {
    const token = findAll(".map-token").find((each) => each.dataset.name === name);
    const frame = token?.closest(".zone-map")?.parentElement;
    if (!token || !frame || document.querySelector(".map-ghost")) return;
    const [inner, outer] = [token, frame].map((each) => each.getBoundingClientRect());
    const top = frame.querySelector(".map-editor")?.getBoundingClientRect().bottom ?? outer.top;
    if (inner.top < top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - (top + outer.bottom) / 2;
  });
}

/**
 * @param {Server.View} view
 * @param {ZoneMap.Options} options
 */
export function zoneMap(view, options) {
  const commands = Boolean(options.onCommand);
  const { hands, editor } = commands ? takeCommands(view, options) : {};
  const people = new Map(view.combatants.map((who) => [who.name, who]));
  /** @param {string} name */
  const person = (name) => sure(people.get(name));
  const arranger = editor?.arranger();
  const scene = { view, options, hands, arranger, person, lit: hands?.lit(), caught: editor?.caught() ?? [] };
  // A phone has no room for zones of a set size.
  const arranged = !options.compact && (arranger || isArranged(view));
  return h(
    "div",
    {
      class: `zone-map${options.compact ? " compact" : ""}`,
      key: "zone-map",
      role: "group",
      "aria-label": "Map",
      "data-live": commands,
      "data-arranging": Boolean(arranger),
    },
    editor?.toolbar(),
    view.zones.length > 0 && (arranged ? plan(scene) : grid(scene)),
    hands?.chooser(),
  );
}
