// The last roll, as dice that tumble in.

import { die } from "../components/dice.js";
import { h } from "../shared/dom.js";

/** @type {Record<string, string[]>} */
const VERDICTS = {
  hit: ["Hit", "good"],
  critical: ["Critical!", "accent"],
  miss: ["Miss", "steel"],
  made: ["Saved", "good"],
  failed: ["Failed", "bad"],
};

/** @param {Server.ShownRoll} roll */
function thrown({ id, faces, total }) {
  const key = `${id} ${total}`;
  // Where the players are told only the total, it is on a die of no shape.
  if (!faces.length) return h("span", { class: "tv-dice", key }, die(0, total, { tumbles: true, tone: "steel" }));
  return h(
    "span",
    { class: "tv-dice", key },
    faces.map(({ sides, face, kept }) => die(sides, face, { tumbles: true, dropped: !kept })),
    (faces.length > 1 || String(faces[0].face) !== total) && h("b", { class: "tv-total" }, total),
  );
}

/** @param {Server.ShownRoll[]} rolls */
export function lastRolls(rolls) {
  const lines = [...new Set(rolls.map((roll) => roll.text))];
  return lines.map((text) => {
    const own = rolls.filter((roll) => roll.text === text);
    const [word, tone] = VERDICTS[own[0].verdict] ?? [];
    return h(
      "figure",
      { class: "tv-roll", key: own[0].id },
      h("div", {}, own.map(thrown), word && h("b", { class: "tv-verdict", "data-tone": tone }, word)),
      h("figcaption", {}, text),
    );
  });
}
