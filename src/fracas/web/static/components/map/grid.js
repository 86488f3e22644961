// The map laid out by its borders: zones on a grid, each as large as what is in it.

import { h } from "../../shared/dom.js";
import { bordersOf, seat } from "./layout.js";
import { borderWords, zoneBox } from "./zone.js";

/** @param {ZoneMap.Scene} scene */
function mostColumns({ view, options }) {
  if (options.compact) return 2;
  return view.zones.length > 12 ? 4 : 3;
}

/**
 * @param {ZoneMap.Seat} one
 * @param {ZoneMap.Seat} other
 */
function wayBetween([x, y], [u, v]) {
  if (y === v) return "across";
  if (x === u) return "down";
  return (u - x) * (v - y) > 0 ? "falling" : "rising";
}

/** @param {ZoneMap.Scene} scene */
export function grid(scene) {
  const { zones } = scene.view;
  const borders = bordersOf(zones);
  const seats = seat(zones.length, borders, mostColumns(scene));
  // Zones are on the odd tracks of the grid and borders in the gutters between. One that has no gutter is written out.
  /** @type {Map<string, HTMLElement>} */
  const gutters = new Map();
  const drawn = new Set();
  for (const border of borders) {
    const [[x, y], [u, v]] = [seats[border.a], seats[border.b]];
    const area = `${y + v + 1} / ${x + u + 1}`;
    if (Math.abs(x - u) > 1 || Math.abs(y - v) > 1 || gutters.has(area)) continue;
    gutters.set(area, passage(border, area, wayBetween([x, y], [u, v])));
    // A phone's gutter between columns is too narrow for words, so they are written in the zones.
    if (scene.options.compact && x !== u && borderWords(border).length) continue;
    drawn.add(`${border.a} ${zones[border.b].name}`).add(`${border.b} ${zones[border.a].name}`);
  }
  /**
   * @param {0 | 1} axis
   * @param {(at: number) => string} size
   * @param {string} gutter
   */
  const tracks = (axis, size, gutter) =>
    Array.from({ length: Math.max(...seats.map((cell) => cell[axis])) + 1 }, (_, at) => size(at)).join(` ${gutter} `);
  /** @param {number} x */
  const column = (x) => zones.filter((_, at) => seats[at][0] === x);
  // A crowded column is wider, which keeps the map from growing tall.
  /** @param {number} x */
  const crowd = (x) => Math.max(3, ...column(x).map((zone) => zone.who.length + zone.fixtures.length / 2));
  // So is one with long names, which would each take two lines.
  /** @param {number} x */
  const letters = (x) => Math.max(0, ...column(x).flatMap((zone) => zone.who.map((name) => name.length)));
  /** @param {number} x */
  const least = (x) =>
    scene.options.compact || zones.length > 9 ? "6.5em" : `clamp(6.5em, ${3.3 + letters(x) / 2}em, 27%)`;
  /** @param {number} x */
  const width = (x) => `minmax(${least(x)}, ${Math.min(crowd(x), scene.options.compact ? 5 : 7)}fr)`;
  const style = {
    "grid-template-columns": tracks(0, width, scene.options.compact ? "1.4em" : "3.8em"),
    "grid-template-rows": tracks(1, () => "auto", "1.9em"),
  };
  const boxes = zones.map((zone, at) =>
    zoneBox(
      scene,
      zone,
      { style: { "grid-area": `${2 * seats[at][1] + 1} / ${2 * seats[at][0] + 1}`, ...cutting(scene.view, zone) } },
      (exit) => drawn.has(`${at} ${exit.to}`),
    ),
  );
  const large =
    zones.length > 9 || (scene.options.gm && zones.length > 3 && zones.flatMap((zone) => zone.who).length > 14);
  return h("div", { class: `map-ground${large ? " large" : ""}`, key: "ground", style }, boxes, [...gutters.values()]);
}

/**
 * @param {ZoneMap.Border} border
 * @param {string} area
 * @param {ReturnType<typeof wayBetween>} way
 */
function passage(border, area, way) {
  const [x1, y1, x2, y2] = {
    across: [0, 50, 100, 50],
    down: [50, 0, 50, 100],
    falling: [-6, -9, 106, 109],
    rising: [-6, 109, 106, -9],
  }[way].map((at) => `${at}%`);
  const words = borderWords(border);
  return h(
    "div",
    {
      class: `map-border ${way}`,
      key: area,
      "data-move": border.move,
      "aria-hidden": true,
      style: { "grid-area": area },
    },
    h("svg", {}, h("line", { x1, y1, x2, y2 })),
    words.length > 0 &&
      h(
        "span",
        {},
        words.map((word) => h("span", {}, word)),
      ),
  );
}

/**
 * The part of the picture that lies under a zone, as its background on a map that is too small to be arranged.
 * @param {Server.View} view
 * @param {Server.ZoneView} zone
 * @returns {Style}
 */
function cutting({ picture }, { box }) {
  if (!picture || !box) return {};
  const [left, top, width, height] = box;
  return {
    "--cutting": `url(${JSON.stringify(new URL(picture, location.href))})`,
    "--cutting-size": `${10000 / width}% ${10000 / height}%`,
    "--cutting-at": `${(100 * left) / (100 - width || 1)}% ${(100 * top) / (100 - height || 1)}%`,
  };
}
