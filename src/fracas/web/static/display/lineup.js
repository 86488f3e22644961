// The order as a row of large tokens.

import { icon } from "../components/icons.js";
import { inOrder } from "../components/in-order.js";
import { health, healthBar, listed } from "../components/overview.js";
import { token } from "../components/token.js";
import { h } from "../shared/dom.js";
import { last, present } from "../shared/lists.js";
import { colourOf, inRuns, isOut, numbered, saveMarks } from "../shared/words.js";

const MOST_APART = 24;
const MOST_SIGNS = 4;

/** @typedef {import("../components/in-order.js").Row} Row */

/** @param {Server.CombatantView} who */
export const conditionsOf = (who) =>
  present([who.flags?.includes("surprised") && "surprised", ...who.effects, who.delaying && "delaying", who.holding]);

/**
 * In a crowd, those of a kind who stand together in the order, and fare alike, share a place.
 * @param {Row[]} rows
 */
function folded(rows) {
  /** @param {Row} row */
  const likeness = ({ who, up, step }) =>
    String([numbered(who.name).kind || who.name, up, step?.when, step?.label, health(who), conditionsOf(who)]);
  /** @type {Row[][]} */
  const places = [];
  for (const row of rows) {
    const place = last(places);
    if (rows.length > MOST_APART && place && likeness(place[0]) === likeness(row)) place.push(row);
    else places.push([row]);
  }
  return places;
}

/**
 * @param {Row[]} rows
 * @param {string[]} next
 */
function place(rows, next) {
  const [{ who, step, first, up }] = rows;
  const name = listed(inRuns(rows.map((row) => row.who.name)));
  const signs = conditionsOf(who);
  const isNext = !up && next.includes(who.name);
  return h(
    "li",
    {
      key: who.name,
      "data-tone": colourOf(who.side),
      "data-when": up ? "up" : step?.when,
      "data-next": isNext,
      "data-out": isOut(who),
      "aria-current": up && "true",
    },
    h("span", { class: "tv-step" }, (up && "Up") || (isNext && "Next") || (first && step?.label)),
    h(
      "span",
      { class: "tv-figure" },
      token(rows.length > 1 ? { ...who, name: numbered(who.name).kind } : who),
      h(
        "span",
        { class: "tv-signs" },
        signs.slice(0, MOST_SIGNS).map((sign) => icon(sign)),
      ),
    ),
    h("b", { "data-long": name.length > 14 }, name),
    h("span", { class: "for-readers" }, signs.join(", ")),
    h("span", { class: "health", "data-health": who.health }, healthBar(who), health(who), " ", saveMarks(who)),
  );
}

/** @param {Shown} shown */
export function lineup({ view, details }) {
  const rows = inOrder(view).sort((one, other) => Number(isOut(one.who)) - Number(isOut(other.who)));
  const places = folded(rows).map((each) => place(each, details.next_up?.who ?? []));
  return h("ol", { class: "tv-lineup", id: "order", "aria-label": "Order" }, places);
}
