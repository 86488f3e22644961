// Keeping the selection in sight on the GM's map.

import { findAll } from "../../shared/dom.js";

let followed = "";

/**
 * A large map scrolls, so it goes to whoever has just been selected or has just moved.
 * @param {Server.View} view
 * @param {string | undefined} name
 */
export function follow(view, name) {
  const where = `${name}\n${view.combatants.find((who) => who.name === name)?.zone}`;
  if (where === followed) return;
  followed = where;
  requestAnimationFrame(() => {
    const token = findAll(".map-token").find((each) => each.dataset.name === name);
    const frame = token?.closest(".zone-map")?.parentElement;
    if (!token || !frame || document.querySelector(".map-ghost")) return;
    const [inner, outer] = [token, frame].map((each) => each.getBoundingClientRect());
    const top = frame.querySelector(".map-editor")?.getBoundingClientRect().bottom ?? outer.top;
    if (inner.top < top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - (top + outer.bottom) / 2;
  });
}
