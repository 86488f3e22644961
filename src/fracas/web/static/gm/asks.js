// One form for everything that the fight is waiting for.

import { button, form, submit } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { isWait } from "../shared/words.js";
import { askRow, oldestChoice } from "./ask-row.js";
import { line } from "./layout.js";
import { fight, run, runInTurn, state, update } from "./state.js";

/**
 * The command that gives `text` as the answer.
 * @param {Server.Ask} ask
 * @param {string} text
 * @param {string} declarer
 * @returns {string}
 */
function answer(ask, text, declarer) {
  switch (ask.kind) {
    case "roll":
      return `roll ${quote(ask.who)} ${text}`;
    case "amount":
    case "choice":
      return `choose ${text}`;
    case "card":
      return `draw ${quote(ask.who)} ${text}`;
    case "token":
      return `draw ${text}`;
    case "order":
      return `${quote(ask.who)}: declare ${text}`;
    case "open call":
      return `${quote(declarer)}: declare ${text}`;
    case "questions":
      return `ask ${text}`;
  }
}

/**
 * Left as it was, a refused 4 and then 40 would be sent as 440.
 * @param {unknown} box
 */
function retype(box) {
  if (box instanceof HTMLElement) box.focus();
  if (box instanceof HTMLInputElement) box.select();
}

/**
 * Each box is named for its question's place in the list.
 * @param {Server.Ask[]} asks
 * @param {Values} values
 * @param {HTMLFormElement} element
 */
async function answerAll(asks, values, element) {
  for (const [index, ask] of asks.entries()) {
    if (!values[index]) continue;
    const box = element.elements.namedItem(String(index));
    // An answer goes to the oldest question that it fits.
    const skipped = asks.findIndex(
      (other, at) => at < index && !values[at] && other.who === ask.who && other.kind === ask.kind,
    );
    if (skipped >= 0 && !isWait(ask)) {
      update({ refusal: `Answer the earlier one first: ${asks[skipped].text}`, refused: null });
      return retype(element.elements.namedItem(String(skipped)));
    }
    if (!(await run(answer(ask, values[index], values.declarer), { ask: ask.id }))) return retype(box);
    if (box instanceof HTMLInputElement || box instanceof HTMLSelectElement) box.value = "";
  }
  find("#asks :is(input, select)")?.focus();
}

/** The box that a typed number belongs in: an open roll or amount, unless the GM has since picked someone to hit. */
export function awaitedNumber() {
  const index = fight().details.asks.findIndex(
    (ask) => ["roll", "amount"].includes(ask.kind) && !state.passedOver.includes(ask.id),
  );
  return index < 0 ? null : find(`#asks [name="${index}"]`);
}

/**
 * Answer the oldest choice, if it is a request or a ruling.
 * @param {"yes" | "no"} side
 */
export function decide(side) {
  const ask = oldestChoice();
  if (ask?.[side]) run(`choose ${ask[side]}`, { ask: ask.id });
}

/** @param {Server.Ask[]} asks */
export function asksPanel(asks) {
  if (!asks.length) return null;
  /** @param {...Server.Ask["kind"]} kinds */
  const has = (...kinds) => asks.some((ask) => kinds.includes(ask.kind));
  /** @param {string} text */
  const whileOpen = (text) => run(text, { ask: asks[0].id });
  const rollRest = () =>
    whileOpen(
      asks
        .filter((ask) => ask.kind === "roll")
        .map((ask) => `roll ${quote(ask.who)}`)
        .join("\n"),
    );
  return form(
    { class: "panel gm-asks", id: "asks", key: "asks", "aria-label": "Open questions" },
    (values, element) => answerAll(asks, values, element),
    h("div", { class: "gm-questions" }, asks.map(askRow)),
    asks.some((ask) => ask.kind !== "choice" || ask.any_words) &&
      line(
        submit("Enter"),
        has("roll") && button("Let Fracas roll", rollRest),
        has("card", "token") && button("Let Fracas draw", () => whileOpen("draw")),
        has("order", "open call") && button("Go on without the rest", () => runInTurn("next")),
        has("questions") && button("End the questions", () => run("act")),
        has("roll", "amount") && button("Cancel", () => whileOpen("cancel")),
      ),
  );
}
