// Drawing the page, whichever half of it is showing.

import { addressOf, frame } from "../preparing/frame.js";
import { find, patch } from "../shared/dom.js";
import { attempts } from "../shared/errands.js";
import { sendTo } from "../shared/server.js";

/** @type {() => Child} */
let content = () => null;
/** @type {() => Child} */
let beside = () => null;

export const { attempt, refusal } = attempts(render);

export function render() {
  frame("encounters", refusal(), content());
}

/** The verdict and the buttons alone, since a crowded map takes long enough to draw that typing would feel it. */
export function renderBeside() {
  const place = find(".beside");
  if (place) patch(place, beside());
}

/**
 * @param {() => Child} half
 * @param {() => Child} [column] The part of it that is in `.beside`.
 */
export function draw(half, column = beside) {
  [content, beside] = [half, column];
}

/** @param {Values} [query] */
export const here = (query) => addressOf("encounters", query);

/** @param {string} encounter */
export async function startFight(encounter) {
  const { name } = await sendTo("fights", { encounter });
  location.href = addressOf("fight", { name });
}
