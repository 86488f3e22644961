// A die in its own shape, showing a face.

import { h } from "../shared/dom.js";

/** @type {[string, string, number]} */
const TEN = ["M24 2L46 21v8L24 46L2 29v-8z", "M24 2L37 29L24 36L11 29z", 25];
/** @type {Record<number, [outline: string, front: string, middle: number]>} On a grid of 48. */
const SHAPES = {
  4: ["M24 3L47 43H1z", "M24 11L40 39H8z", 30],
  6: ["M11 5h26q6 0 6 6v26q0 6-6 6H11q-6 0-6-6V11q0-6 6-6z", "M13 9h22q4 0 4 4v22q0 4-4 4H13q-4 0-4-4V13q0-4 4-4z", 24],
  8: ["M24 1L47 24L24 47L1 24z", "M24 1L39 32H9z", 23],
  10: TEN,
  12: ["M24 2l13 4l8 11v14l-8 11l-13 4l-13-4l-8-11V17l8-11z", "M24 8l15 11l-6 18H15L9 19z", 24.5],
  20: ["M24 1l20 11.5v23L24 47L4 35.5v-23z", "M24 7L41 35H7z", 26],
  100: TEN,
};
/** @type {[string, string, number]} */
const ROUND = ["M3 24a21 21 0 1 0 42 0a21 21 0 1 0-42 0", "M8 24a16 16 0 1 0 32 0a16 16 0 1 0-32 0", 24];

/**
 * It is 2.4 em wide; --die sets another size. Give it a new `key` to have it tumble again.
 * @param {number} sides 0 for a total whose dice are not known.
 * @param {number | string | null} [face] None for a die that is still to be rolled.
 * @param {{dropped?: boolean, tone?: string | null, tumbles?: boolean, key?: string}} [how] `tone` is a data-tone.
 */
export function die(sides, face = null, { dropped = false, tone = null, tumbles = false, key } = {}) {
  const [outline, front, middle] = SHAPES[sides] ?? ROUND;
  const shown = String(face ?? `d${sides}`);
  const remark = dropped ? ", dropped" : "";
  return h(
    "svg",
    {
      key,
      class: "rolled",
      viewBox: "0 0 48 48",
      role: "img",
      "aria-label": face === null || !sides ? shown : `d${sides}: ${face}${remark}`,
      "data-tone": tone ?? "accent",
      "data-dropped": dropped,
      "data-blank": face === null,
      "data-tumbles": tumbles,
    },
    h("path", { d: outline }),
    h("path", { class: "front", d: front }),
    h("text", { x: 24, y: middle, dy: "0.35em", "font-size": Math.min(19, 50 / shown.length) }, shown),
  );
}
