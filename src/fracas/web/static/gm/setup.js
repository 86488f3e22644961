// What takes the turn's place before the start: the few things that a fight needs.

import { card } from "../components/card.js";
import { icon } from "../components/icons.js";
import { h } from "../shared/dom.js";
import { fetchFrom, quote } from "../shared/server.js";
import { openAdd } from "./add.js";
import { redraw, run } from "./state.js";
import { openSystem } from "./system.js";

/** @type {Server.SavedParty[] | null} */
let parties = null;

/** If it fails, the Add dialog still has them. */
async function fetchParties() {
  parties = [];
  parties = (await fetchFrom("shelves").catch(() => null))?.parties ?? [];
  redraw();
}

/** @param {Server.View} view */
export function setupPanel({ combatants, props }) {
  if (!parties) fetchParties();
  const offered = combatants.some((who) => who.side === "party") ? [] : (parties ?? []);
  return h(
    "section",
    { class: "panel gm-welcome", key: "welcome" },
    h("h2", { class: "title" }, combatants.length ? "Ready when you are" : "Who is fighting?"),
    h("p", { class: "quiet" }, "Add the party and their foes, pick a system, then press Start. A map is optional."),
    h(
      "div",
      { class: "hand" },
      card({ title: "Add combatants", icon: icon("add"), tone: "foes" }, { key: "add", onclick: openAdd }),
      card({ title: "Pick a system", icon: icon("roll"), note: props.name }, { key: "system", onclick: openSystem }),
      offered.map(({ name, members }) =>
        card(
          { title: name, icon: icon("party"), tone: "party", note: `A saved party of ${members.length}` },
          { key: `party ${name}`, onclick: () => run(`party ${quote(name)}`) },
        ),
      ),
    ),
  );
}
