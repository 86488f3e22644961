// A modal dialog, made by hand since Safari before 15.4 has no `showModal`.

import { dropFocus, find, findAll } from "./dom.js";

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @type {Element | null} */
let opener = null;

/** @param {HTMLElement} dialog */
const stops = (dialog) =>
  findAll(FOCUSABLE, dialog).filter(
    (each) => !each.matches(":disabled") && each.tabIndex >= 0 && each.getClientRects().length,
  );

/**
 * `behind` is the rest of the page.
 * @param {HTMLElement} dialog
 * @param {HTMLElement} behind
 */
export function showModal(dialog, behind) {
  if (!dialog.hasAttribute("open")) opener = document.activeElement;
  dialog.setAttribute("open", "");
  behind.setAttribute("inert", "");
  (find("[autofocus]", dialog) ?? stops(dialog)[0])?.focus();
}

/**
 * @param {HTMLElement} dialog
 * @param {HTMLElement} behind
 */
export function hideModal(dialog, behind) {
  if (!dialog.hasAttribute("open")) return;
  if (dialog.contains(document.activeElement)) dropFocus();
  dialog.removeAttribute("open");
  behind.removeAttribute("inert");
  if (opener instanceof HTMLElement) opener.focus();
}

/**
 * While it is open, Escape calls `close` and Tab stays inside.
 * @param {HTMLElement} dialog
 * @param {() => void} close
 */
export function trapKeys(dialog, close) {
  addEventListener(
    "keydown",
    (event) => {
      if (!dialog.hasAttribute("open") || event.defaultPrevented) return;
      if (event.key === "Escape") {
        event.stopPropagation();
        close();
      } else if (event.key === "Tab") {
        const round = event.shiftKey ? stops(dialog).reverse() : stops(dialog);
        if (dialog.contains(document.activeElement) && document.activeElement !== round[round.length - 1]) return;
        event.preventDefault();
        round[0].focus();
      }
    },
    true,
  );
}
