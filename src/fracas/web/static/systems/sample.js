// A sample round, as the server played it.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { colourOf } from "../shared/words.js";
import { render } from "./page.js";

/** @type {Values} */
const MODES = { any: "in any order", pick: "one of them", simultaneous: "at the same moment" };

let round = 0;

/** @param {number} at */
function turnTo(at) {
  round = at;
  render();
}

/** @param {Server.SampleStep} step */
function stepOf({ who, words, label, mode }) {
  if (who.length === 0) return h("li", { class: "happening" }, words.map(prose));
  const reasons = words.map((why) => h("small", {}, why));
  const oneSide = who.every(({ side }) => side === who[0].side);
  return h(
    "li",
    { class: "step", "data-tone": oneSide ? colourOf(who[0].side) : "other" },
    h(
      "span",
      { class: "faces", "data-several": who.length > 1 },
      who.map((each) => token(each, "small")),
    ),
    h(
      "div",
      {},
      h("b", {}, who.map(({ name }) => name).join(", ")),
      MODES[mode] && h("small", {}, MODES[mode]),
      who.length === 1 && reasons,
    ),
    label && label !== who[0].side && h("span", { class: "count" }, label),
    who.length > 1 && reasons.length > 0 && h("p", {}, reasons),
  );
}

/** @param {Server.SampleMember} who */
const member = (who) =>
  h("li", {}, token(who, "tiny"), " ", h("b", {}, who.name), " ", h("span", { class: "quiet" }, who.stats.join(", ")));

/**
 * @param {Server.SampleRounds | null} sample
 * @param {() => void} rollAgain
 * @param {Child} [heldUp] Why it is not of the system as it is now.
 */
export function sampleRound(sample, rollAgain, heldUp = false) {
  return h(
    "section",
    { key: "sample", class: "panel padded sample", "aria-label": "Sample round" },
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "title" }, "Sample round"),
      button([icon("roll"), "Roll again"], rollAgain, { disabled: Boolean(heldUp) }),
    ),
    heldUp,
    sample && [
      !heldUp &&
        h(
          "div",
          { key: "rounds", class: "tabs" },
          sample.rounds.map((_, at) => button(`Round ${at + 1}`, () => turnTo(at), { "aria-pressed": at === round })),
        ),
      h("ol", { "data-old": Boolean(heldUp) }, sample.rounds[round].map(stepOf)),
      sample.trouble && h("p", { class: "refusal" }, "It stopped here. ", prose(sample.trouble)),
      h("h3", { class: "caption" }, "Who is in it"),
      h("ul", { class: "cast" }, sample.cast.map(member)),
    ],
  );
}
