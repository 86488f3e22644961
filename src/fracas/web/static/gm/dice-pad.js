// The faces of real dice as buttons, so that nobody types or adds anything.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";

/** @typedef {{name: string, faces: number[], digits: number}} Die */

const PERCENTILE = 100;
/** @type {Map<string, number[]>} The faces so far, by the question. */
const picked = new Map();

/**
 * @param {number} count
 * @param {number} first
 * @param {number} step
 */
const series = (count, first, step) => Array.from({ length: count }, (_, at) => first + at * step);

/**
 * @param {number[]} pad
 * @returns {Die[]}
 */
function diceOf(pad) {
  if (pad[0] === PERCENTILE)
    return [
      { name: "tens", faces: series(10, 0, 10), digits: 2 },
      { name: "units", faces: series(10, 0, 1), digits: 1 },
    ];
  return pad.map((sides, at) => ({ name: `die ${at + 1}`, faces: series(sides, 1, 1), digits: 1 }));
}

/**
 * The roll is sent once each die has a face.
 * @param {Server.Ask} ask
 * @param {(text: string) => unknown} run
 * @param {() => unknown} redraw
 */
export function dicePad(ask, run, redraw) {
  const dice = diceOf(ask.pad);
  /**
   * @param {number} at
   * @param {number} face
   */
  function pick(at, face) {
    const faces = picked.get(ask.id) ?? [];
    faces[at] = face;
    picked.set(ask.id, faces);
    if (dice.every((_, each) => each in faces)) {
      picked.delete(ask.id);
      const shown = ask.pad[0] === PERCENTILE ? faces[0] + faces[1] || PERCENTILE : faces.join(" ");
      run(`roll ${quote(ask.who)} nat ${shown}`);
    }
    redraw();
  }
  return dice.map(({ name, faces, digits }, at) =>
    h(
      "div",
      { class: "dice-pad", role: "group", "aria-label": `${ask.who}, ${name}`, key: `${ask.id} ${name}` },
      faces.map((face) =>
        button(String(face).padStart(digits, "0"), () => pick(at, face), {
          "aria-pressed": picked.get(ask.id)?.[at] === face,
        }),
      ),
    ),
  );
}
