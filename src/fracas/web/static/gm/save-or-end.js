// The dialog that saves the party or the encounter, or ends the fight.

import { button, form, input } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { FIGHT, sendTo } from "../shared/server.js";
import { field, line } from "./layout.js";
import { attempt, fight, openDialog, redraw, runAndClose } from "./state.js";

export function openSaveOrEnd() {
  let said = "";
  /** @type {(() => unknown) | null} */
  let replaceIt = null;
  /**
   * @param {"parties" | "encounters"} path
   * @param {string} what
   * @param {string} name
   * @param {boolean} replace
   * @returns {Promise<boolean>}
   */
  const save = (path, what, name, replace) =>
    attempt(async () => {
      replaceIt = null;
      const reply = await sendTo(path, { name, fight: FIGHT, replace });
      said = reply.in_the_way
        ? `You already have ${reply.in_the_way}. Replace it, or give another name.`
        : `Saved the ${what} ${reply.name}.`;
      if (reply.in_the_way) replaceIt = () => save(path, what, name, true);
    });
  const dropQuestion = () => {
    if (replaceIt) [said, replaceIt] = ["Nothing was saved.", null];
    redraw();
  };
  /**
   * @param {"parties" | "encounters"} path
   * @param {string} what
   */
  const keep = (path, what) =>
    form(
      { class: "gm-line", oninput: dropQuestion },
      ({ name }) => save(path, what, name, false),
      field(`Name of the ${what}`, input("name", { required: true })),
      h("button", {}, `Save ${what}`),
    );
  openDialog("Save or end", () => [
    keep("parties", "party"),
    keep("encounters", "encounter"),
    h("p", { role: "status" }, said || "An encounter keeps what the fight had before it started."),
    // It keeps its room, so that "End the fight" can't move under a second click.
    h(
      "div",
      { key: "question", class: "gm-line", style: { visibility: replaceIt ? "visible" : "hidden" } },
      button("Replace it", () => replaceIt?.()),
      button("Keep the old one", dropQuestion),
    ),
    fight().view.stage === "running" &&
      line(
        button("End the fight", () => runAndClose("end"), { class: "primary" }),
        button("Check morale", () => runAndClose("morale")),
      ),
  ]);
}
