// The forms that answer a player's open questions.

import * as controls from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { quote } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { capital, isWait, question } from "../shared/words.js";
import { askedOf } from "./acting.js";
import { deeds } from "./deeds.js";
import { entry, NUMBER } from "./entry.js";
import { realDice } from "./real-dice.js";

/**
 * @param {string} label
 * @param {string[]} options
 * @param {Phone.Run} run
 */
function checklist(label, options, run) {
  /** @param {OnForm} event */
  function submit(event) {
    event.preventDefault();
    const picked = controls.ticked(event.currentTarget, "option");
    if (picked.length) run(`choose ${picked.join(", ")}`);
    else remark("Tick at least one first.");
  }
  return h(
    "form",
    { key: "several", class: "ask", role: "group", "aria-label": label, onsubmit: submit },
    h("p", {}, label),
    h(
      "div",
      { class: "buttons" },
      options.map((value) =>
        h("label", { key: value, class: "tick" }, h("input", { type: "checkbox", name: "option", value }), value),
      ),
    ),
    h("button", { class: "primary" }, "Choose these"),
  );
}

/**
 * On a map there are so many that buttons would cover it.
 * @param {Server.View} view
 * @param {string} name
 * @param {(order: string) => unknown} declare
 */
function likelyOrders(view, name, declare) {
  const who = sure(view.combatants.find((each) => each.name === name));
  /** @type {[string, string][]} */
  const orders = deeds(view, who)
    .filter((deed) => !deed.onlyInAPlan)
    .map(({ command, label }) => [command, capital(label)]);
  if (!view.zones.length)
    return h(
      "div",
      { key: "orders", class: "buttons" },
      orders.map(([command, text]) => controls.button(text, () => declare(command), { key: command })),
    );
  return controls.form(
    { key: "orders", class: "entry" },
    ({ order }) => declare(order),
    h("label", {}, "Or pick one", controls.menu({ name: "order" }, orders)),
    h("button", {}, "Do that"),
  );
}

/**
 * @param {Server.Ask} ask
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Run} run
 * @returns {Child}
 */
function answers(ask, { view, you }, run) {
  const named = ask.to === "one";
  const who = quote(ask.who),
    actor = named ? who : quote(sure(you));
  const label = named ? `${ask.who}: ${ask.question}` : question(ask);
  /**
   * @param {string} text
   * @param {string} command
   */
  const button = (text, command) => h("button", { key: text, onclick: () => run(command) }, text);
  /**
   * @param {Props<HTMLInputElement>} field
   * @param {...Phone.Sender} buttons
   */
  const form = (field, ...buttons) => entry("form", label, field, buttons, run);
  /** @param {(option: string) => string} command */
  const options = (command) => [
    h("p", {}, label),
    h(
      "div",
      { class: "buttons" },
      ask.options.map((each) => button(each, command(each))),
    ),
  ];
  switch (ask.kind) {
    case "roll":
      return [form(NUMBER, ["Total", (total) => `roll ${who} ${total}`]), button("Roll for me", `roll ${who}`)];
    case "amount":
      return form(NUMBER, ["Send", (amount) => `choose ${amount}`]);
    case "card":
    case "token":
      return [form({}, ["Drawn", (drawn) => `draw ${named ? who : ""} ${drawn}`]), button("Draw for me", "draw")];
    case "choice":
      if (ask.several) return checklist(label, ask.options, run);
      if (ask.any_words) {
        const aloud = ask.options.map((each) => button(each === "done" ? "We said it aloud" : each, `choose ${each}`));
        return [form({}, ["Send", (text) => `choose ${text}`]), aloud];
      }
      return options((each) => (ask.passes_turn ? `pass ${quote(each)}` : `choose ${each}`));
    case "questions":
      return [form({}, ["Ask", (text) => `ask ${text}`]), button("Stop asking and act", "act")];
    case "order":
    case "open call":
      if (ask.options.length) return options((each) => `${actor}: declare ${each}`);
      return [
        form({ placeholder: "in your own words" }, ["Declare", (text) => `${actor}: declare ${text}`]),
        named && likelyOrders(view, ask.who, (command) => run(`${actor}: declare ${command}`)),
      ];
  }
}

/**
 * @param {Server.Snapshot} snapshot
 * @param {Phone.Page} phone
 */
export function asks(snapshot, phone) {
  return askedOf(snapshot).map((ask) => {
    /** @param {string} text */
    const run = (text) => phone.run(text, { ask: ask.id });
    // The text of a wait counts the questions, so it would lose what is typed each time that someone else asks.
    const key = `${ask.who} ${isWait(ask) ? "" : ask.text}`;
    return h(
      "div",
      { key, class: "ask" },
      ask.roll ? realDice(ask, ask.roll, run, phone.redraw) : answers(ask, snapshot, run),
    );
  });
}
