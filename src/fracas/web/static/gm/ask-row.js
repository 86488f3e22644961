// The box or the buttons that answer one open question.

import { button, control, formOf, input, menu, ticked } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { last } from "../shared/lists.js";
import { remark } from "../shared/remark.js";
import { quote } from "../shared/server.js";
import { capital, isWait, question } from "../shared/words.js";
import { dicePad } from "./dice-pad.js";
import { combatant, fight, redraw, run, state } from "./state.js";

/** @type {Partial<Record<Server.Ask["kind"], string>>} */
const HINTS = { roll: "the total", amount: "amount", card: "card, as in KS" };

export const oldestChoice = () => fight().details.asks.find((ask) => ask.kind === "choice");

/**
 * @param {Server.Ask} ask
 * @param {string} name
 */
function blank(ask, name) {
  if (isWait(ask) && ask.options.length) return menu({ name }, [["", `${ask.options.join(" or ")}?`], ...ask.options]);
  return input(name, {
    placeholder: ask.kind === "roll" && ask.dice.includes("d20") ? "17, or nat 14" : (HINTS[ask.kind] ?? question(ask)),
    class: isWait(ask) ? "wait" : ask.kind,
  });
}

/**
 * It is put to everyone, so the GM says whose order it is.
 * @param {Server.Ask} ask
 * @param {string} name
 */
function openCall(ask, name) {
  const standing = fight()
    .view.combatants.filter((who) => who.status === "up")
    .map((who) => who.name);
  const chosen = last(state.selected.filter((each) => standing.includes(each))) ?? "";
  return h(
    "div",
    { class: "gm-line gm-choice gm-call", key: ask.id },
    h("b", {}, question(ask)),
    menu({ name: "declarer", "aria-label": "Who declares", value: chosen, required: true }, [
      ["", "Who?"],
      ...standing,
    ]),
    input(name, { "aria-label": "Their order", placeholder: ask.options.join(", ") || "cast sleep" }),
  );
}

/**
 * A real bag holds only a few kinds of token, so each is a button.
 * @param {Server.Ask} ask
 * @param {string} name
 */
function bagDraw(ask, name) {
  // In quotes, `end` would be somebody's name.
  /** @param {string} kind */
  const token = (kind) =>
    button(kind, () => run(`draw ${combatant(kind) ? quote(kind) : kind}`, { ask: ask.id }), { key: kind });
  return h(
    "div",
    { class: "gm-line gm-choice", key: ask.id },
    h(
      "label",
      { class: "gm-draw" },
      h("b", { class: "gm-grow" }, "Which token came out of the bag?"),
      input(name, { placeholder: "Type it, or click below" }),
    ),
    Object.keys(fight().view.props.bag).map(token),
  );
}

/**
 * @param {Server.Ask} ask
 * @param {string} option
 */
function choice(ask, option) {
  return button(option, () => run(`choose ${option}`, { ask: ask.id }), {
    class: option === "accept" && "primary",
    title: ask.yes !== null && (option === ask.yes ? "Y" : "X"),
    disabled: ask !== oldestChoice(), // `choose` answers the oldest
  });
}

/**
 * @param {Server.Ask} ask
 * @param {string} name
 */
function choices(ask, name) {
  /** @param {string[]} options */
  const buttons = (options) => options.map((option) => choice(ask, option));
  if (ask.any_words)
    return [
      input(name, { "aria-label": "In your own words", placeholder: "Type it, or say it aloud" }),
      buttons(ask.options),
    ];
  if (!ask.several) return buttons(ask.options);
  /** @param {OnButton} event */
  const chooseTicked = (event) => {
    const chosen = ticked(formOf(event), `tick ${name}`);
    if (chosen.length) run(`choose ${chosen.join(", ")}`, { ask: ask.id });
    else remark("Tick at least one first.");
  };
  const parts = ask.options.filter((each) => !ask.all_or_none.includes(each));
  return [
    parts.map((value) => h("label", { key: value }, input(`tick ${name}`, { type: "checkbox", value }), value)),
    button("Choose these", chooseTicked),
    buttons(ask.all_or_none),
  ];
}

/**
 * So that the mouse alone can give an amount.
 * @param {string} name of its box
 */
function digits(name) {
  /**
   * @param {string} label
   * @param {(typed: string) => string} change
   */
  const key = (label, change) =>
    button(
      label,
      (event) => {
        const box = control(formOf(event), name);
        box.value = change(box.value);
      },
      { tabindex: -1 },
    );
  return h(
    "div",
    { class: "dice-pad", role: "group", "aria-label": "Digits" },
    [..."1234567890"].map((digit) => key(digit, (typed) => typed + digit)),
    key("⌫", (typed) => typed.slice(0, -1)),
  );
}

/**
 * @param {Server.Ask} ask
 * @param {number} index
 */
export function askRow(ask, index) {
  const name = String(index);
  if (ask.kind === "open call") return openCall(ask, name);
  if (ask.kind === "token") return bagDraw(ask, name);
  const whom = ask.to === "one" ? ask.who : capital(ask.whom);
  const text = ask.kind === "choice" || ask.to === "gm" ? question(ask) : ask.text;
  // The round's own die names the round already.
  const named = ask.to === "one" || (ask.to === "group" && !ask.text.startsWith(ask.whom));
  const words = h(
    "span",
    { class: "gm-grow" },
    named && h("b", {}, whom),
    !isWait(ask) && ` ${named ? text : capital(text)}`,
  );
  if (ask.kind === "choice") return h("div", { class: "gm-line gm-choice", key: ask.id }, words, choices(ask, name));
  const box = h("label", { key: ask.id }, words, blank(ask, name));
  if (ask.kind === "amount") return h("div", { key: `digits ${ask.id}` }, box, digits(name));
  if (!ask.pad.length) return box;
  return h(
    "div",
    { key: `pad ${ask.id}` },
    box,
    dicePad(ask, (text) => run(text, { ask: ask.id }), redraw),
  );
}
