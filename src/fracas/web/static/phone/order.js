// The order, as a phone lists it.

import { inOrder } from "../components/in-order.js";
import { health, healthBar } from "../components/overview.js";
import { token } from "../components/token.js";
import { h } from "../shared/dom.js";
import { present } from "../shared/lists.js";
import { isOut, saveMarks } from "../shared/words.js";

/** @typedef {import("../components/in-order.js").Row} Row */

/** @param {Pick<Row, "step" | "up">} row */
function markOf({ step, up }) {
  if (up) return "▶";
  return step?.when === "past" ? "✓" : "";
}

/**
 * Those who have gone come last, since only the first few rows are in sight.
 * @param {Server.View} view
 */
export function order(view) {
  /** @param {Row} row */
  const isPast = ({ step, up }) => !up && step?.when === "past";
  /** @param {Row} row */
  const rank = (row) => {
    if (isOut(row.who)) return 2;
    return isPast(row) ? 1 : 0;
  };
  const rows = inOrder(view)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ who, step, first, up }) =>
      h(
        "li",
        {
          key: who.name,
          "data-side": who.side,
          "data-when": up ? "up" : step?.when,
          "data-status": who.status,
          "data-first": first,
          "aria-current": up && "true",
        },
        h("span", { class: "mark", "aria-hidden": true }, markOf({ step, up })),
        token(who, "small", { up }),
        h(
          "span",
          { class: "who" },
          h("b", {}, who.name),
          present([
            saveMarks(who),
            who.flags?.includes("surprised") && "surprised",
            ...who.effects,
            who.delaying && "delaying",
            who.holding,
          ]).map((text) => h("span", { class: "chip" }, text)),
        ),
        h("span", { class: "step quiet" }, first && step?.label),
        h("span", { class: "health", "data-health": who.health }, health(who), healthBar(who)),
      ),
    );
  return h("ol", { class: "turns", id: "order", "aria-label": "Order" }, rows);
}
