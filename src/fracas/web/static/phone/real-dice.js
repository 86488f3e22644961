// Real dice: a box for each, and a pad of the faces of the one that is next. Nobody has to add anything up.

import { die } from "../components/dice.js";
import { button, form, input } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { facesOf, partsOf, percentile, printed } from "../shared/real-faces.js";
import { quote } from "../shared/server.js";
import { NUMBER } from "./entry.js";

/**
 * @import {Part} from "../shared/real-faces.js"
 * @typedef {{die: Server.RealDie, part: Part, extra: boolean, face: number | null}} Box
 */

/** @type {Map<string, Box[]>} By the question. */
const trays = new Map();

/**
 * @param {Server.RealDie} die
 * @param {boolean} [extra] whether it is a die that is being rolled again
 * @returns {Box[]}
 */
function boxesFor(die, extra = false) {
  return partsOf(die.sides).map((part) => ({ die, part, extra, face: null }));
}

/**
 * What the die that ends at this box shows.
 * @param {Box[]} boxes
 * @param {number} at
 */
function shown(boxes, at) {
  const { part, face } = boxes[at];
  return part ? percentile(Number(boxes[at - 1].face), Number(face)) : Number(face);
}

/**
 * The roll is sent once each die has a face. Until then, tapping a die takes its face back.
 * @param {Server.Ask} ask
 * @param {Server.RealRoll} roll
 * @param {(text: string) => unknown} run
 * @param {() => unknown} redraw
 */
export function realDice(ask, { title, words, dice }, run, redraw) {
  const who = quote(ask.who);
  const boxes = trays.get(ask.id) ?? dice.flatMap((each) => boxesFor(each));
  const next = boxes.findIndex(({ face }) => face === null);

  /** @param {string} text */
  async function send(text) {
    try {
      return await run(text);
    } finally {
      trays.delete(ask.id);
      redraw();
    }
  }
  /** @param {number} face */
  function pick(face) {
    const box = boxes[next];
    box.face = face;
    trays.set(ask.id, boxes);
    if (box.part !== "tens" && box.die.again.includes(shown(boxes, next)) && !(box.extra && box.die.once))
      boxes.splice(next + 1, 0, ...boxesFor(box.die, true));
    if (boxes.every((each) => each.face !== null)) {
      const faces = boxes.flatMap(({ part }, at) => (part === "tens" ? [] : [shown(boxes, at)]));
      send(`roll ${who} nat ${faces.join(" ")}`);
    } else dispatchEvent(new Event("input")); // it is typing, so two quick sixes are no double tap
    redraw();
  }
  /** @param {number} at */
  function takeBack(at) {
    const first = boxes[at].part === "units" ? at - 1 : at;
    const after = first + (boxes[at].part ? 2 : 1);
    for (const box of boxes.slice(first, after)) box.face = null;
    while (boxes[after]?.extra) boxes.splice(after, 1);
    redraw();
  }
  /**
   * @param {Box} box
   * @param {number} at
   */
  const drawn = (box, at) =>
    button(
      die(box.part ? 10 : box.die.sides, box.face === null ? null : printed(box.part, box.face)),
      () => takeBack(at),
      {
        "aria-current": at === next,
        disabled: next < 0,
      },
    );
  // Once sent, the pad stays where it is, so that nothing else comes under the thumb.
  const current = boxes[next] ?? boxes[boxes.length - 1];
  const onPad = current ? facesOf(current.die.sides, current.part) : [];
  return [
    h("p", {}, `${ask.who}: ${title} `, h("span", { class: "roll-words" }, words)),
    current && [
      h("div", { class: "tray", role: "group", "aria-label": "Your dice" }, boxes.map(drawn)),
      h(
        "div",
        {
          class: "pad",
          role: "group",
          "aria-label": `${ask.who}, ${current.part || `die ${boxes.indexOf(current) + 1}`}`,
          "data-faces": onPad.length,
        },
        onPad.map((face) => button(printed(current.part, face), () => pick(face), { disabled: next < 0 })),
      ),
    ],
    form(
      { key: "total", class: "entry" },
      ({ total }, sent) => send(`roll ${who} ${total}`).then((done) => done && sent.reset()),
      input("total", {
        ...NUMBER,
        required: true,
        placeholder: "or total",
        "aria-label": `${ask.who}: ${title}, total`,
      }),
      h("button", {}, "Total"),
      button("Roll for me", () => send(`roll ${who}`)),
    ),
  ];
}
