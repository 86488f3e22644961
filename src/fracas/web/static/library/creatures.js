// The list of creatures, beside the stat block of the one that is picked.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { askFirst } from "../preparing/asking.js";
import { NO_FILE } from "../preparing/files.js";
import { heading, nothingYet } from "../preparing/frame.js";
import { attempt, go, only, place, render } from "../preparing/place.js";
import { button } from "../shared/controls.js";
import { download, h } from "../shared/dom.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { capital, joined } from "../shared/words.js";
import { figure, filters, newsLine, orWhyNot, pager, rowList, tabs } from "./lists.js";
import { statBlock } from "./stat-block.js";

const FILTERS = ["words", "rules", "source", "type", "least", "most", "mine"];

/** @type {Server.CreatureLayout[]} */
let layouts = [];
/** @type {Server.CreatureList} */
let list;
/** @type {Server.OpenCreature | null} */
let open = null;
let missing = "";
let exporting = false;

/** The list as it is filtered, to come back to. */
export const listPlace = () => only([...FILTERS, "page"]);

/** @param {Server.CreatureCard} card */
export const placeOf = ({ name, rules, source }) => ({ creature: name, for: rules, from: source });

/** The creature that the address names. */
export const fetchCreature = (at = place) =>
  fetchFrom("library/creature", { name: at.creature, rules: at.for ?? "", source: at.from ?? "" });

/** @param {string} rules */
const nameOf = (rules) => layouts.find((each) => each.rules === rules)?.name ?? rules;

/** @param {() => boolean} isLatest */
async function load(isLatest) {
  const found = await fetchFrom("library/creatures", listPlace());
  if (!layouts.length) layouts = await fetchFrom("library/layouts");
  const at = place.creature ? place : found.rows[0] && placeOf(found.rows[0]);
  const outcome = await orWhyNot(at && fetchCreature(at));
  if (isLatest()) [list, [open, missing]] = [found, outcome];
}

/** @param {Server.OpenCreature} creature */
async function remove({ which, version }) {
  const consequence = "Fights keep their own copy, but a prepared encounter that names it won't find it.";
  if (!(await askFirst(`Remove ${which.name}?`, consequence, "Remove"))) return;
  await sendTo("library/creature/remove", { which, version });
  await go(listPlace(), { replace: true, told: `Removed ${which.name}.` });
}

/** @param {Server.OpenCreature} creature */
async function revert({ which, version }) {
  if (!(await askFirst(`Go back to the original ${which.name}?`, "Your edits will be lost.", "Go back"))) return;
  const first = (await sendTo("library/creature/revert", { which, version })).which;
  await go({ ...listPlace(), ...placeOf(first) }, { replace: true, told: `${first.name} is as it came.` });
}

async function removeSource() {
  const query = only(["source", "rules"]),
    { total } = (await fetchFrom("library/creatures", query)).paging;
  const which = `from ${query.source}${query.rules ? `, for ${nameOf(query.rules)}` : ""}`;
  const consequence = `That is ${figure(total)}, with any that you have edited. Fights keep their own copies.`;
  if (!(await askFirst(`Remove every creature ${which}?`, consequence, "Remove them"))) return;
  const { count } = await sendTo("library/source/remove", NO_FILE, query);
  await go({}, { replace: true, told: `Removed ${figure(count)} ${which}.` });
}

async function bringBack() {
  await sendTo("library/shipped", {});
  await go(place, { replace: true, told: "All that come with Fracas are back." });
}

async function exportList() {
  if (exporting) return;
  exporting = true;
  render();
  try {
    download("creatures.csv", await sendTo("library/export", NO_FILE, only(FILTERS)));
  } finally {
    exporting = false;
  }
}

function filterBar() {
  const { search, choice, mine } = filters(FILTERS);
  /**
   * @param {string} any
   * @param {Server.Facet[]} facets
   * @param {(facet: Server.Facet) => string} label
   * @returns {Choice[]}
   */
  const among = (any, facets, label) => [
    ["", any],
    ...facets.map((each) => /** @type {Choice} */ ([each.value, label(each)])),
  ];
  /** @param {Server.Facet} facet */
  const counted = ({ label, count }) => `${label} (${figure(count)})`;
  const challenges = among("Any", list.challenges, ({ label }) => label);
  return h(
    "div",
    { key: "creature filters", class: "library-filters", role: "search" },
    search("Search the library"),
    choice("least", "Challenge from", challenges),
    choice("most", "Challenge to", challenges),
    choice(
      "type",
      "Type",
      among("Any", list.types, (each) => capital(counted(each))),
    ),
    choice("source", "Source", among("Any", list.sources, counted)),
    choice("rules", "Rules", [["", "All"], ...layouts.map((each) => /** @type {Choice} */ ([each.rules, each.name]))]),
    mine(),
  );
}

/** @param {Server.CreatureRow} row */
function rowOf(row) {
  const key = JSON.stringify(placeOf(row));
  const content = [
    token({ name: row.name, side: "foes" }, "small"),
    h(
      "span",
      { class: "about" },
      h("b", {}, row.name),
      h("small", { class: "quiet" }, joined([capital(row.type), row.rules, row.source], " · ")),
    ),
    row.challenge && h("span", { class: "chip" }, row.challenge),
  ];
  const chosen = open !== null && key === JSON.stringify(placeOf(open.which));
  return { key, chosen, content, to: { ...listPlace(), ...placeOf(row) } };
}

/** @param {Server.OpenCreature} creature */
function picked(creature) {
  const here = { ...listPlace(), ...placeOf(creature.which) };
  const block = statBlock(
    creature.block,
    button([icon("edit"), "Edit"], () => go({ ...here, edit: "1" }), { key: "edit" }),
    button("Copy", () => go({ ...here, copy: "1" }), { key: "copy" }),
    creature.edited && button([icon("undo"), "Original"], () => attempt(() => revert(creature)), { key: "revert" }),
    button("Remove", () => attempt(() => remove(creature)), { key: "remove", class: "danger" }),
  );
  const twin = `By this name, a fight takes the one from ${creature.preferred}, unless you pick this one.`;
  return [block[0], creature.preferred && h("p", { class: "quiet library-twin" }, twin), block[1]];
}

function draw() {
  const { total } = list.paging;
  return [
    heading(
      "Library",
      "",
      tabs("Creatures"),
      button([icon("add"), "New creature"], () => go({ ...listPlace(), new: "1" }), { class: "primary" }),
    ),
    filterBar(),
    newsLine(),
    total === 0 && !open
      ? nothingYet(
          "search",
          "Nothing in the library is like that.",
          button("Show everything", () => go({})),
          button("Import creatures", () => go({ import: "1" })),
        )
      : h(
          "div",
          { key: "creatures", class: "library-split" },
          h(
            "section",
            { class: "panel library-list", "aria-label": "Creatures" },
            list.guessed && total > 0 && h("p", { class: "quiet" }, "No name has that in it. These are the nearest."),
            rowList("Creatures found", list.rows.map(rowOf)),
            total > 0 && pager(list.paging, FILTERS),
          ),
          h(
            "section",
            { id: "preview", class: "panel library-picked", "aria-label": "The creature" },
            open ? picked(open) : h("p", { class: "quiet padded" }, missing),
          ),
        ),
    h(
      "div",
      { key: "errands", class: "row" },
      total > 0 &&
        button(exporting ? "Exporting…" : `Export ${figure(total)} as CSV`, () => attempt(exportList), { key: "csv" }),
      list.removed > 0 &&
        button(`Bring back the ${figure(list.removed)} removed that came with Fracas`, () => attempt(bringBack)),
      total > 0 &&
        Boolean(place.source) &&
        button(`Remove all from ${place.source}`, () => attempt(removeSource), { key: "all", class: "danger" }),
    ),
  ];
}

/** @type {import("../preparing/place.js").View} */
export const creatures = { load, draw };
