// Whoever is selected: what can be done to them, what they can do, and their stat block.

import { icon } from "../components/icons.js";
import { healthBar } from "../components/overview.js";
import { token } from "../components/token.js";
import { button, control, form, input, menu } from "../shared/controls.js";
import { dropFocus, h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { quote } from "../shared/server.js";
import { colourOf, deathSaves, joined } from "../shared/words.js";
import { openAttack } from "./attack.js";
import { openCondition } from "./condition.js";
import { openEdit } from "./edit.js";
import { line } from "./layout.js";
import { effectsOf, hitPoints } from "./marks.js";
import { openMore } from "./more.js";
import { pictureButton } from "./picture.js";
import { isPlaced, shift } from "./reorder.js";
import { statBlock } from "./stat-block.js";
import { combatant, fight, run, runForEach, state } from "./state.js";

const FIRST_KEYS = [
  ["A", "add combatants"],
  ["N", "start, or next turn"],
  ["F", "pick a card"],
  ["7 Enter", "damage the selection"],
  ["C", "condition"],
  ["U", "undo"],
  ["?", "all the shortcuts"],
];

/**
 * +7 heals, unless it is given as temporary hit points.
 * @param {string} amount
 * @param {string} [pressed]
 */
function verbFor(amount, pressed = "damage") {
  return amount.startsWith("+") && pressed !== "temp" ? "heal" : pressed;
}

/**
 * @param {Values} values
 * @param {HTMLFormElement} element
 * @param {HTMLButtonElement} [pressed]
 */
async function harm({ amount }, element, pressed) {
  const verb = verbFor(amount, pressed?.value);
  const size = amount.replace(/^[-+]/, "");
  // Emptied at once, so that a second Enter can't deal it twice.
  element.reset();
  dropFocus();
  const sent =
    verb === "damage"
      ? run(`damage ${state.selected.map(quote).join(", ")} ${size}`)
      : runForEach((name) => `${verb} ${name} ${size}`);
  if (!(await sent)) control(element, "amount").value ||= amount;
}

/**
 * @param {Server.View} view
 * @param {Server.CombatantView[]} chosen
 */
function actions(view, chosen) {
  const [who] = chosen,
    one = chosen.length === 1;
  /**
   * @param {string} text
   * @param {string} verb
   */
  const each = (text, verb) => button(text, () => runForEach((name) => `${verb} ${name}`), { key: verb });
  const placed = one && isPlaced(view, who.name);
  const surprised = chosen.every((each) => each.flags?.includes("surprised"));
  return [
    form(
      { class: "gm-line gm-harm", key: "harm" },
      harm,
      input("amount", { id: "amount", required: true, "aria-label": "Amount", placeholder: "7, 2d6 fire" }),
      h("button", { value: "damage" }, "Damage"),
      h("button", { value: "heal" }, "Heal"),
      h("button", { value: "temp" }, "Temp"),
    ),
    h(
      "div",
      { class: "gm-line gm-small", key: "actions" },
      button("Condition", openCondition, { title: "C" }),
      button("Attack", openAttack, { title: "T" }),
      fight()
        .details.stats.filter((stat) => stat.tested)
        .map(({ name, label }) =>
          button(`Test ${label}`, () => run(`save ${state.selected.map(quote).join(", ")} ${name}`), { key: name }),
        ),
      chosen.every((each) => each.flags?.includes("hidden"))
        ? each("Reveal", "reveal")
        : chosen.every((each) => each.side !== "party") && each("Hide", "hide"),
      view.stage === "ready" &&
        button("Surprised", () => runForEach((name) => `set ${name} ${surprised ? "not " : ""}surprised`), {
          key: "surprised",
          "aria-pressed": surprised,
        }),
      button("Edit", openEdit, { title: "E" }),
      one && pictureButton(who),
      each("Remove", "remove"),
      button("More", openMore),
      one && who.delaying && each("Resume", "resume"),
      one && who.readied && each("Trigger", "trigger"),
      one && who.status === "down" && each("Stabilise", "stabilise"),
      placed && [button("↑ Earlier", () => shift(-1)), button("↓ Later", () => shift(1))],
      one && view.zones.length > 0 && reactionMenu(who),
    ),
  ];
}

/** @param {Server.CombatantView} who */
function reactionMenu(who) {
  const allies = fight().view.combatants.filter((each) => each.side === who.side && each !== who);
  /**
   * @param {Server.Reaction} reaction
   * @returns {Choice[]}
   */
  const choicesOf = ({ name, names_an_ally }) =>
    names_an_ally ? allies.map((ally) => [`${name} ${quote(ally.name)}`, `${name} ${ally.name}`]) : [name];
  const presets = state.catalog?.reactions ?? [];
  const ability = who.reaction && !presets.some(({ name }) => name === who.reaction) ? [who.reaction] : [];
  const value = joined([who.reaction ?? "none", who.defending && quote(who.defending)]);
  return menu(
    {
      "aria-label": "Reaction",
      key: who.name,
      value,
      onchange: (event) => run(`${quote(who.name)}: react ${event.currentTarget.value}`),
    },
    [["none", "No reaction"], ...presets.flatMap(choicesOf), ...ability],
  );
}

/** @param {Server.CombatantView} who */
function effects(who) {
  const name = quote(who.name);
  return h(
    "div",
    { class: "gm-part gm-small", key: "effects", id: "effects" },
    effectsOf(who).map(({ label, detail, meaning }) =>
      line(
        h(
          "span",
          { class: "gm-grow" },
          icon(label),
          " ",
          h("b", {}, label),
          ` ${detail}`,
          meaning && h("small", { class: "quiet" }, meaning),
        ),
        button("End", () => run(`clear ${name} ${quote(label)}`), { "aria-label": `End ${label}` }),
      ),
    ),
  );
}

/** @param {Server.CombatantView} who */
function notes(who) {
  const name = quote(who.name);
  const facts = [
    ...Object.entries(who.counters ?? {}).map(([label, [left, most]]) =>
      line(
        h("span", { class: "gm-grow" }, h("b", {}, label), ` ${left}/${most}`),
        button("Spend", () => run(`spend ${name} ${quote(label)}`), { "aria-label": `Spend ${label}` }),
      ),
    ),
    ...[
      ["Death saves", deathSaves(who)],
      ["Engaged with", who.engaged.join(", ")],
      ["Order", who.declared],
      ["Readied", who.readied],
      ["Queued", who.queued],
      ["Standing order", who.standing_order],
      ["Seen as", who.alias],
      ["Note", who.note],
    ].map(([label, text]) => Boolean(text) && h("p", {}, h("b", {}, label), ` ${text}`)),
  ];
  return h("div", { class: "gm-part gm-small", key: "notes", id: "notes" }, facts);
}

function welcome() {
  return [
    h("p", {}, "Click someone to see their stat block. Tick several to hit them all."),
    h(
      "div",
      { class: "gm-part quiet" },
      FIRST_KEYS.map(([key, text]) => h("p", {}, h("kbd", { class: "chip" }, key), ` ${text}`)),
    ),
  ];
}

/** @param {Server.CombatantView} who */
function headerOfOne(who) {
  return h(
    "header",
    { class: "gm-portrait", "data-side": colourOf(who.side) },
    token(who, "medium"),
    line(
      h("h2", { class: "gm-grow" }, who.name),
      who.ac !== null && h("span", { class: "chip" }, `AC ${who.ac_text}`),
      who.hp !== null && fight().details.stats.length > 0 && h("span", { class: "quiet" }, fight().details.hit_points),
      h("strong", {}, hitPoints(who)),
    ),
    healthBar(who),
    h(
      "p",
      { class: "quiet" },
      joined([who.side, who.zone, who.status !== "up" && who.status, ...(who.flags ?? [])], " · "),
    ),
  );
}

/** @param {string[]} names */
function headerOfSeveral(names) {
  return h(
    "header",
    {},
    line(h("h2", { class: "gm-grow" }, `${names.length} selected`)),
    h("p", { class: "quiet" }, names.join(" · ")),
  );
}

/**
 * @param {Server.View} view
 * @param {Server.CombatantView[]} chosen
 */
function contents(view, chosen) {
  const [who] = chosen;
  if (!who) return welcome();
  if (chosen.length > 1) return [headerOfSeveral(state.selected), actions(view, chosen)];
  return [headerOfOne(who), actions(view, chosen), effects(who), notes(who), statBlock(who)];
}

/** @param {Server.View} view */
export function selectionPanel(view) {
  return h(
    "section",
    { class: "panel gm-selection", id: "selection", key: "selection", "aria-label": "Selection", tabindex: 0 },
    contents(view, present(state.selected.map(combatant))),
  );
}
