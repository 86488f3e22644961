// The dialog for a short or a long rest.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { openDialog, runAndClose, state } from "./state.js";

export function openRest() {
  /**
   * @param {string} title
   * @param {string[]} names
   */
  const rests = (title, names) =>
    h(
      "div",
      { class: "gm-line", role: "group", "aria-label": title },
      h("b", { class: "gm-grow" }, title),
      button("Short rest", () => runAndClose(`rest ${names.map(quote).join(", ")} short`)),
      button("Long rest", () => runAndClose(`rest ${names.map(quote).join(", ")} long`)),
    );
  openDialog("Rest", () => [
    rests("The party", []),
    state.selected.length > 0 && rests(state.selected.join(", "), state.selected),
  ]);
}
