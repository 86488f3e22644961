// The creatures, by the round in which they come, and the library to pick more from.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { field } from "../preparing/field.js";
import { part } from "../preparing/frame.js";
import { stepInList } from "../preparing/list-keys.js";
import { button, input } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { explain } from "../shared/errands.js";
import { last } from "../shared/lists.js";
import { remark } from "../shared/remark.js";
import { sendTo } from "../shared/server.js";
import { countEachClick, focusOn } from "./controls.js";
import { render } from "./page.js";
import { addTroop, inParty, isCounted, recount, troopLine, unfolded } from "./troops.js";
import { changed, outline } from "./work.js";

/** @type {boolean | undefined} */
let picking;
let words = "";
let searched = "";
let trouble = "";
/** @type {Promise<void> | null} */
let searching = null;
/** @type {Server.Recruits | null} */
let offered = null;

const foes = () => outline().troops.filter((troop) => !inParty(troop));
const wanted = () => JSON.stringify([words, outline().rules, outline().system, outline().passages]);

/** One request at a time, until the answer is for what is in the box. */
function search() {
  searching ??= (async () => {
    do {
      searched = wanted();
      try {
        offered = await sendTo("encounters/recruits", { outline: outline(), words });
        trouble = "";
      } catch (error) {
        [offered, trouble] = [null, explain(error)];
      }
    } while (searched !== wanted());
    searching = null;
    render();
  })();
  return searching;
}

/** With the other foes, or else far from the party. */
const usualZone = () => last(foes())?.zone || (last(outline().zones)?.id ?? "");

/** @param {Server.Recruit} recruit */
function pick({ name, source }) {
  const same = foes().find((each) => each.name === name && each.source === source && !each.wave && isCounted(each));
  if (same) recount(same, 1);
  else {
    addTroop({ name, source, zone: usualZone() });
    countEachClick();
    changed();
  }
  remark(same ? `${same.count} × ${name}` : `Added ${name}.`);
}

function invent() {
  const troop = addTroop({ name: words.trim() || "Stranger", source: "none", zone: usualZone() });
  unfolded.add(troop.id);
  changed();
  focusOn(troop.id);
}

function picker() {
  if (searched !== wanted()) search();
  /** @type {Props<HTMLInputElement>} */
  const keys = {
    oninput: ({ currentTarget }) => {
      words = currentTarget.value;
      search();
    },
    onkeydown: async ({ key }) => {
      if (key !== "Enter" || !words.trim()) return;
      await searching;
      if (offered?.found.length) pick(offered.found[0]);
    },
  };
  const hint = offered?.more ? "Only the first are listed. Type a name for the rest." : "Each click adds one.";
  return h(
    "div",
    { key: "picker", class: "panel padded picker" },
    field(
      "search",
      "Search the library",
      { search: trouble },
      (props) => input("search", { ...props, type: "search", value: words, ...keys }),
      hint,
    ),
    h(
      "ul",
      { class: "recruits", "aria-label": "Creatures to add" },
      offered?.found.map((recruit, at) =>
        h(
          "li",
          { key: `${recruit.name}\n${recruit.source}` },
          button(
            [
              token({ name: recruit.name, side: "foes" }, "small"),
              h(
                "span",
                {},
                h("b", {}, recruit.name),
                " ",
                h("span", { class: "chip" }, recruit.source),
                h("small", { class: "quiet" }, recruit.figures),
              ),
            ],
            () => pick(recruit),
            { tabindex: at ? -1 : 0, onkeydown: stepInList },
          ),
        ),
      ),
      offered?.found.length === 0 && h("li", { class: "quiet" }, "The library has nothing like that."),
    ),
  );
}

export function foesPart() {
  picking ??= foes().length === 0;
  const toggle = () => {
    picking = !picking;
    render();
    find(".picker input")?.focus();
  };
  /** @param {Server.Troop} troop */
  const roundOf = (troop) => Number(troop.wave) || 0;
  const rounds = [...new Set(foes().map(roundOf))].sort((one, other) => one - other);
  return part(
    "Creatures",
    h(
      "div",
      { class: "row adding" },
      button([icon(picking ? "up" : "search"), "From the library"], toggle, { "aria-expanded": picking }),
      button([icon("add"), "One of your own"], invent),
    ),
    picking && picker(),
    rounds.length > 0 &&
      h(
        "ul",
        { class: "panel lines" },
        rounds.map((round) => [
          rounds.some(Boolean) &&
            h(
              "li",
              { key: `round ${round}`, class: "caption wave" },
              round ? `Wave in round ${round}` : "From the start",
            ),
          foes()
            .filter((troop) => roundOf(troop) === round)
            .map(troopLine),
        ]),
      ),
  );
}
