// The latest result: its dice, what became of each target, and at hand Undo and what could be called out.

import { callOutButtons } from "../components/call-outs.js";
import { die } from "../components/dice.js";
import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h, prose } from "../shared/dom.js";
import { openHarm, undoCommand, undoLabel } from "./log-line.js";
import { currentStory, isCurrent } from "./log-pages.js";
import { combatant, run } from "./state.js";

/** @type {Record<string, [words: string, tone: string]>} */
const VERDICTS = {
  hit: ["Hit", "good"],
  critical: ["Critical", "accent"],
  miss: ["Miss", "steel"],
  made: ["Saves", "good"],
  failed: ["Fails", "bad"],
};

/**
 * @param {Server.Throw} thrown
 * @param {string} [tone]
 */
const dice = ({ faces, total, who, purpose }, tone) =>
  h(
    "span",
    { class: "result-throw", title: `${who}: ${purpose}` },
    faces.map(({ sides, face, kept }) => die(sides, face, { dropped: !kept, tone, tumbles: true, key: `${face}` })),
    h("b", {}, faces.length ? `→ ${total}` : total),
  );

/** @param {Server.Upshot} upshot */
function wound({ harm, suffered, damage_type }) {
  if (!harm) return null;
  return button(
    [
      h("b", { "data-amended": harm.amended }, `${harm.healing ? "+" : "−"}${suffered}`),
      damage_type && h("small", {}, ` ${damage_type}`),
      harm.amended && h("small", {}, `now ${harm.amount} to ${harm.who}`),
    ],
    () => openHarm(harm),
    {
      class: "plain result-wound toned",
      "data-tone": harm.healing ? "good" : damage_type || "bad",
      title: "Amend it, or move it to another",
    },
  );
}

/** @param {Server.Upshot} upshot */
function row(upshot) {
  const { who, verdict, text, throws, harm_throws, damage_type, hp, max_hp, after } = upshot;
  const [words, tone] = VERDICTS[verdict] ?? [];
  return h(
    "li",
    { "data-who": who },
    token(combatant(who) ?? { name: who, side: "" }, "small"),
    h(
      "b",
      { class: "result-name" },
      who,
      hp !== null && !upshot.harm?.amended && h("small", { class: "quiet" }, ` ${hp}/${max_hp}`),
    ),
    h(
      "span",
      { class: "result-parts" },
      throws.map((each) => dice(each)),
      words && h("b", { class: "chip result-verdict", "data-tone": tone, title: text }, words),
      harm_throws.map((each) => dice(each, damage_type || "steel")),
      after.map((label) => h("span", { class: "chip" }, icon(label), ` ${label}`)),
    ),
    wound(upshot),
  );
}

/** @param {Server.StepResult} result */
function body({ throws, upshots, notes, more }) {
  const tone = upshots.find((each) => each.damage_type)?.damage_type;
  return h(
    "div",
    { class: "result-body", key: "body", tabindex: 0, role: "group", "aria-label": "Dice and targets" },
    throws.map((each) =>
      h(
        "p",
        { class: "result-shared" },
        h("span", { class: "caption" }, each.purpose),
        dice(each, each.purpose === "damage" ? tone : undefined),
      ),
    ),
    upshots.length > 0 && h("ul", {}, upshots.map(row)),
    notes.map((text) => h("p", { class: "quiet" }, prose(text))),
    more > 0 && h("p", { class: "quiet" }, `And ${more} more, in the log.`),
  );
}

/**
 * Nothing, while there is neither a result nor a reaction to call out.
 * @param {Server.Snapshot} snapshot
 */
export function resultCard({ details: { call_outs } }) {
  const result = currentStory()?.result;
  if (!result && !call_outs.length) return null;
  return h(
    "section",
    { class: "panel result", id: "result", key: "result", "aria-label": "Result" },
    result &&
      h(
        "div",
        { class: "result-head", key: "head" },
        h("h2", { class: "title", title: result.title }, result.title),
        button([icon("undo"), ` ${undoLabel(result.back)}`], () => run(undoCommand(result.back)), {
          disabled: !isCurrent(),
        }),
      ),
    result && body(result),
    call_outs.length > 0 &&
      h(
        "div",
        { class: "result-calls", id: "call-outs", key: "call-outs" },
        h("span", { class: "caption" }, "Could be called out"),
        callOutButtons(call_outs, true, run),
      ),
  );
}
