// Where each zone lies on an arranged map. A box is [left, top, width, height], in hundredths of the map.

import { bordersOf, seat } from "./layout.js";

export const LEAST = 8;
const NEWCOMERS = [
  [26, 30],
  [18, 20],
  [12, 12],
];

/** @type {(one: ZoneMap.Box, other: ZoneMap.Box) => boolean} */
const overlap = ([x, y, w, h], [u, v, s, t]) => x < u + s && u < x + w && y < v + t && v < y + h;

/**
 * A zone that has not been arranged goes in the first free place.
 * @param {Server.ZoneView[]} zones
 * @returns {ZoneMap.Box[]}
 */
export function boxesOf(zones) {
  const taken = zones.flatMap((zone) => (zone.box ? [zone.box] : []));
  if (!taken.length) return byBorders(zones);
  return zones.map((zone) => {
    if (zone.box) return zone.box;
    const box = freePlace(taken);
    taken.push(box);
    return box;
  });
}

/** @param {ZoneMap.Box[]} taken */
function freePlace(taken) {
  for (const [width, height] of NEWCOMERS)
    for (let top = 2; top + height <= 100; top += 4)
      for (let left = 2; left + width <= 100; left += 4)
        if (!taken.some((box) => overlap(box, [left - 2, top - 2, width + 4, height + 4])))
          return [left, top, width, height];
  return [40, 40, 20, 20];
}

/** @param {Server.ZoneView[]} zones */
function byBorders(zones) {
  const seats = seat(zones.length, bordersOf(zones), Math.max(3, Math.ceil(Math.sqrt(zones.length))));
  const [across, down] = [0, 1].map((axis) => 100 / (Math.max(...seats.map((cell) => cell[axis])) + 1));
  const [width, height] = [across, down].map((cell) => Math.max(LEAST, Math.floor(cell * 0.8)));
  return seats.map(([x, y]) => [
    Math.min(100 - width, Math.round((x + 0.1) * across)),
    Math.min(100 - height, Math.round((y + 0.1) * down)),
    width,
    height,
  ]);
}

/**
 * The ends of the shortest line between two boxes, as [x1, y1, x2, y2].
 * @param {ZoneMap.Box} one
 * @param {ZoneMap.Box} other
 */
export function bridge(one, other) {
  const [[x1, x2], [y1, y2]] = [0, 1].map((axis) => {
    const start = Math.max(one[axis], other[axis]);
    const end = Math.min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]);
    if (start <= end) return [(start + end) / 2, (start + end) / 2];
    return one[axis] < other[axis] ? [end, start] : [start, end];
  });
  return [x1, y1, x2, y2];
}
