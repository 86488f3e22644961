// The prompt to end a turn that has nothing in it, and rests.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { closeIf, openDialog, run, runInTurn, state } from "./state.js";

/** @param {string} text */
const runAndClose = (text) => run(text).then(closeIf);

/** @param {Server.Details} details */
export function turnPrompts({ empty_turns }) {
  return [
    empty_turns.map(({ who, condition, done }) =>
      h(
        "div",
        { class: "panel gm-line gm-ending gm-empty-turn", key: `empty ${who}` },
        h("b", { class: "gm-grow" }, `${who} is ${condition}, and can't act.`),
        button("Done", () => runInTurn(done), { class: "primary" }),
      ),
    ),
  ];
}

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
