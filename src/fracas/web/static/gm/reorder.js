// Moving someone in the order, by a drag or a key.

import { remark } from "../shared/remark.js";
import { quote } from "../shared/server.js";
import { fight, run, state } from "./state.js";

/** @type {string | null} */
let dragged = null;

/**
 * Where turns are drawn one at a time, there is no order to change.
 * @param {Server.View} view
 * @param {string} name
 */
export const isPlaced = (view, name) => !view.drawn && view.order.flat().includes(name);

/**
 * Move the one who is selected a place earlier (-1) or later (1).
 * @param {-1 | 1} by
 */
export async function shift(by) {
  const order = fight().view.order.flat(),
    [name] = state.selected;
  const other = isPlaced(fight().view, name) && order[order.indexOf(name) + by];
  if (!other) return;
  state.shifting = true;
  if (!(await put(name, by < 0, other))) state.shifting = false;
}

/**
 * @param {string} name
 * @param {boolean} before
 * @param {string} other
 */
async function put(name, before, other) {
  const turns = fight().view.steps.filter((step) => step.who.includes(name));
  const done = await run(`put ${quote(name)} ${before ? "before" : "after"} ${quote(other)}`);
  if (done && turns.length && turns.every((step) => step.when === "past"))
    remark(`${name} has acted, so takes the new place from the next round.`);
  return done;
}

/**
 * @param {Server.View} view
 * @param {string} name
 * @returns {Props<HTMLDivElement>}
 */
export const draggable = (view, name) => ({
  draggable: String(!view.drawn),
  ondragstart: (event) => {
    dragged = name;
    event.dataTransfer?.setData("text/plain", name);
  },
  ondragend: () => (dragged = null),
  ondragover: (event) => dragged && event.preventDefault(),
  ondrop: (event) => {
    event.preventDefault();
    const box = event.currentTarget.getBoundingClientRect();
    if (dragged && dragged !== name) put(dragged, event.clientY < box.top + box.height / 2, name);
  },
});
