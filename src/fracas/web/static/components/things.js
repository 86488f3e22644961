// The things that systems put on the table, painted on a grid of 64. They keep their colours in dark and light.

import { h } from "../shared/dom.js";
import { circle } from "./drawings.js";

/** @type {(x: number, y: number, far: number, r: number, angles: number[]) => string} Discs around a point. */
const around = (x, y, far, r, angles) =>
  angles.map((angle) => circle(x + far * Math.sin(angle / 57.3), y - far * Math.cos(angle / 57.3), r)).join("");
const [GOLD, BRASS, DARK] = ["#f0bd55", "#b9801f", "#2a1a10"];
const FAN = [-100, -67, -33, 0, 33, 67, 100];

/** @type {Map<string, string[][]>} Each layer is a colour and an outline. */
const PAINTINGS = new Map(
  Object.entries({
    bag: [
      ["#6b3f22", "M24 17L17 4q5 3 8 0q7 4 14 0q3 3 8 0l-7 13z"],
      ["#8c5730", "M24 16C10 25 4 38 5 48q1 14 27 14t27-14c1-10-5-23-19-32z"],
      ["#6b3f22", "M40 16c14 9 20 22 19 32q-1 14-27 14q24-6 19-26q-3-11-11-20zM26 19l-6 11l9-11zM34 19l4 9l-1-9z"],
      [GOLD, `M22 14h20v5H22zM40 17l11 5l-1 2l-11-5z${circle(52, 25, 3)}`],
    ],
    token: [
      [BRASS, circle(32, 34, 27)],
      [GOLD, circle(32, 31, 27)],
      [BRASS, circle(32, 31, 21)],
      ["#fde9b0", "M32 13l5 12l13 1l-10 9l3 12l-11-7l-11 7l3-12l-10-9l13-1z"],
    ],
    turkey: [
      ["#b5471f", around(32, 33, 21, 10, FAN)],
      [GOLD, around(32, 33, 16, 8, FAN)],
      ["#8c5730", around(32, 33, 11, 8, FAN)],
      ["#e08a1e", "M26 52h2v8l4 3H22l4-3zM36 52h2v8l4 3H32l4-3z"],
      ["#57331b", circle(32, 42, 14)],
      ["#c9a98b", `${circle(32, 25, 7)}M28 30l-1 9q5 5 10 0l-1-9z`],
      ["#d62d28", "M32 26q6 3 4 10q-5 2-4-10z"],
      ["#f5a623", "M29 26h6l-3 5z"],
      [DARK, circle(29, 23.5, 1.2) + circle(35, 23.5, 1.2)],
    ],
    bird: [
      ["#e08a1e", "M30 48h2v10h4v2H26v-2h4zM53 18l10 4l-10 4z"],
      ["#3f8fd0", "M2 26l18 6q10-1 13-10a11 11 0 0 1 22 0q0 29-25 29Q12 50 2 26z"],
      ["#f3c98b", "M54 28q-3 21-22 23q11-8 12-21z"],
      ["#23608f", "M14 35q14-6 25-2q-3 16-25 2z"],
      [DARK, circle(46, 20, 2)],
    ],
    flower: [
      ["#3c9150", "M30 36h4v27h-4zM33 56q3-13 18-12q-3 13-18 12zM31 60q-3-11-16-11q3 12 16 11z"],
      ["#e2679b", around(32, 23, 13, 9, [0, 72, 144, 216, 288])],
      ["#f7b3d0", circle(32, 23, 11)],
      [GOLD, circle(32, 23, 6.5)],
    ],
    ark: [
      ["#8c5730", "M0 42h64v4H0z"],
      [BRASS, "M11 28h42v28h-6v-4H17v4h-6z"],
      [GOLD, "M8 25h48v6H8zM16 35h14v13H16zM34 35h14v13H34zM14 25Q10 8 31 8q-9 6-8 17zM50 25Q54 8 33 8q9 6 8 17z"],
    ],
  }),
);

/**
 * A house system's own object is drawn as the token.
 * @param {string} name
 * @param {Props<SVGSVGElement>} [props]
 */
export function thing(name, props = {}) {
  const layers = PAINTINGS.get(name.toLowerCase()) ?? PAINTINGS.get("token") ?? [];
  return h(
    "svg",
    { class: "sys-thing", viewBox: "0 0 64 64", "aria-hidden": true, ...props },
    layers.map(([fill, d]) => h("path", { fill, d })),
  );
}
