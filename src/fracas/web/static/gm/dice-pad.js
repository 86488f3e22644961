// The faces of real dice as buttons, so that nobody types or adds anything.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { facesOf, partsOf, percentile, printed } from "../shared/real-faces.js";
import { quote } from "../shared/server.js";

/** @type {Map<string, number[]>} The faces so far, by the question. */
const picked = new Map();

/**
 * The roll is sent once each die has a face.
 * @param {Server.Ask} ask
 * @param {(text: string) => unknown} run
 * @param {() => unknown} redraw
 */
export function dicePad(ask, run, redraw) {
  const dice = ask.pad.flatMap((sides) => partsOf(sides).map((part) => ({ sides, part })));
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
      const shown = dice[0].part === "tens" ? percentile(faces[0], faces[1]) : faces.join(" ");
      run(`roll ${quote(ask.who)} nat ${shown}`);
    }
    redraw();
  }
  return dice.map(({ sides, part }, at) => {
    const name = part || `die ${at + 1}`;
    return h(
      "div",
      { class: "dice-pad", role: "group", "aria-label": `${ask.who}, ${name}`, key: `${ask.id} ${name}` },
      facesOf(sides, part).map((face) =>
        button(printed(part, face), () => pick(at, face), {
          "aria-pressed": picked.get(ask.id)?.[at] === face,
        }),
      ),
    );
  });
}
