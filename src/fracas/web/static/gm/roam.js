// The arrow keys move among the buttons of anything marked `data-roam`.

import { findAll } from "../shared/dom.js";

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
export function roam(event) {
  const from = event.target,
    group = from instanceof HTMLElement && from.closest("[data-roam]");
  if (!group || !(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const buttons = findAll("button", group),
    [across, down] = ARROWS[event.key];
  const columns = buttons.filter((each) => each.offsetTop === buttons[0].offsetTop).length;
  const to = buttons.indexOf(from) + across + down * columns;
  buttons[Math.max(0, Math.min(buttons.length - 1, to))]?.focus();
}
