// Drawing the page, whichever half of it is showing.

import { addressOf, frame } from "../preparing/frame.js";
import { attempts } from "../shared/errands.js";
import { HOME, sendTo } from "../shared/server.js";

/** @type {() => Child} */
let content = () => null;

export const { attempt, refusal } = attempts(render);

export function render() {
  frame("encounters", refusal(), content());
}

/** @param {() => Child} half */
export function draw(half) {
  content = half;
}

/** @param {Values} [query] */
export const here = (query) => addressOf("encounters", query);

/** @param {string} encounter */
export async function startFight(encounter) {
  const { name } = await sendTo("fights", { encounter });
  location.href = `${HOME}/fight?${new URLSearchParams({ name })}`;
}
