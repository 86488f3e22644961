// Moving through a list by the keyboard.

import { find } from "../shared/dom.js";

/**
 * In a list of buttons that has one stop for Tab, the arrow keys move. Gives the button that they have reached.
 * @param {On<HTMLButtonElement, KeyboardEvent>} event
 */
export function stepInList(event) {
  const item = event.currentTarget.parentElement;
  const other = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const next = other && find("button", other);
  if (!next) return null;
  event.preventDefault();
  next.focus();
  return next;
}
