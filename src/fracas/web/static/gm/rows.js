// One combatant's row in the order, and the row into which a big group folds.

import { icon } from "../components/icons.js";
import { healthBar } from "../components/overview.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h, isWithin } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { colourOf, isOut, joined, numbered } from "../shared/words.js";
import { pickTarget } from "./aim.js";
import { hitPoints, markChips, marksOf } from "./marks.js";
import { draggable } from "./reorder.js";
import { redraw, select, state, withModifier } from "./state.js";
import { chancesOf } from "./targets.js";

/**
 * @typedef {object} Scene What all the rows of one step share.
 * @property {Server.View} view
 * @property {import("./order.js").Step} step
 * @property {number} index
 * @property {Map<string, Server.Prospect> | null} aimed while a card is being aimed
 */

const FOLDS_FROM = 7;

/** @type {Set<string>} The kinds that the GM has opened. */
const unfolded = new Set();

/**
 * @param {Scene} scene
 * @param {string} name
 */
const isUp = ({ view, step }, name) => step.when === "now" && view.up.includes(name);

/**
 * @param {Scene} scene
 * @param {string} name
 */
const isChosen = ({ aimed }, name) => (aimed && state.aim ? state.aim.targets : state.selected).includes(name);

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {MouseEvent} event
 */
const press = ({ aimed }, name, event) =>
  aimed ? pickTarget(name) : select(name, withModifier(event) || isWithin(event, "input"));

/**
 * @param {Scene} scene
 * @param {boolean} up
 */
const count = ({ step }, up) =>
  h("span", { class: "gm-count" }, up && h("span", { role: "img", "aria-label": "up now" }, icon("start")), step.short);

/**
 * While a card is aimed, its chance takes the place of armour class.
 * @param {Scene} scene
 * @param {Server.CombatantView} who
 */
function guard({ aimed }, who) {
  const prospect = aimed?.get(who.name),
    [chance] = prospect ? chancesOf(prospect) : [];
  if (chance) return h("strong", { class: "gm-odds-on", title: chance.words }, chance.figure);
  return (
    who.ac !== null &&
    h("span", { class: "gm-ac", role: "img", "aria-label": `AC ${who.ac_text}` }, icon("shield"), who.ac_text)
  );
}

/**
 * @param {Scene} scene
 * @param {Server.CombatantView} who
 */
function row(scene, who) {
  const { view, step, index, aimed } = scene,
    { name } = who,
    chosen = isChosen(scene, name),
    up = isUp(scene, name);
  return h(
    "div",
    {
      key: `${index} ${name}`,
      "data-name": name,
      "data-side": colourOf(who.side),
      "data-barred": Boolean(aimed?.size && (aimed.get(name)?.why_not ?? true)),
      class: joined(["gm-row", step.when, up && "up", chosen && "chosen", isOut(who) && "out"]),
      onclick: (event) => press(scene, name, event),
      ...draggable(view, name),
    },
    // A card that is played at once ticks nothing, so the box is drawn afresh when aiming ends.
    h("input", {
      key: Boolean(aimed),
      type: "checkbox",
      checked: chosen,
      "aria-label": `${aimed ? "Aim at" : "Select"} ${name}`,
    }),
    count(scene, up),
    token(who, "small"),
    h(
      "span",
      { class: "gm-who" },
      h("span", { class: "gm-name", title: name }, name),
      h("span", { class: "gm-marks" }, markChips(who)),
    ),
    guard(scene, who),
    h("span", { class: "gm-hp" }, hitPoints(who), healthBar(who)),
  );
}

/**
 * @param {Scene} scene
 * @param {Server.CombatantView} who
 */
function member(scene, who) {
  const { name } = who,
    marks = marksOf(who),
    words = joined([name, hitPoints(who), ...marks.map(({ label, detail }) => joined([label, detail]))], ", ");
  return button(
    [numbered(name).number, marks.length > 0 && icon(marks[0].sign), healthBar(who)],
    (event) => press(scene, name, event),
    {
      key: name,
      class: joined(["gm-member", isOut(who) && "out"]),
      "data-name": name,
      "aria-label": words,
      "aria-pressed": isChosen(scene, name),
      title: words,
    },
  );
}

/**
 * @param {Scene} scene
 * @param {Server.CombatantView[]} group
 */
function folded(scene, group) {
  const [first] = group,
    { kind } = numbered(first.name),
    open = unfolded.has(kind),
    up = group.some((who) => isUp(scene, who.name));
  const toggle = () => {
    if (!unfolded.delete(kind)) unfolded.add(kind);
    redraw();
  };
  const standing = group.filter((who) => who.status === "up").length;
  return [
    h(
      "div",
      {
        key: `${scene.index} fold ${first.name}`,
        class: joined(["gm-fold", scene.step.when, up && "up"]),
        "data-side": colourOf(first.side),
        role: "group",
        "aria-label": kind,
      },
      button(
        [
          icon(open ? "down" : "right"),
          count(scene, up),
          token({ ...first, name: kind, status: "up" }, "small"),
          h("b", { class: "gm-grow" }, `${kind} ×${group.length}`),
          h("span", { class: "quiet" }, `${standing} standing`),
        ],
        toggle,
        { class: "plain", "aria-expanded": open },
      ),
      !open &&
        h(
          "div",
          { class: "gm-members", "data-roam": true },
          group.map((who) => member(scene, who)),
        ),
    ),
    open && group.map((who) => row(scene, who)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Server.CombatantView[]} people
 */
export function rowsOf(scene, people) {
  /** @type {Server.CombatantView[][]} */
  const runs = [];
  for (const who of people) {
    const run = last(runs),
      { kind } = numbered(who.name);
    if (kind && run && numbered(run[0].name).kind === kind && run[0].side === who.side) run.push(who);
    else runs.push([who]);
  }
  return runs.map((run) => (run.length < FOLDS_FROM ? run.map((who) => row(scene, who)) : folded(scene, run)));
}
