// The zone map as a picture. What can be done on it comes from hands.js and editor.js, which load when needed.

import { find, h, patch } from "../../shared/dom.js";
import { sure } from "../../shared/sure.js";
import { grid } from "./grid.js";

/** @type {ZoneMap.Live | undefined} A page has one map that takes commands, so what it was last given is kept here. */
let live;
const requested = new Set();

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
  if (options.gm) load(live, "editor");
  return { hands: view.zones.length ? live.hands : undefined, editor: options.gm ? live.editor : undefined };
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
    view.zones.length > 0 && (options.plan?.(scene) ?? grid(scene)),
    hands?.chooser(),
  );
}
