// The list of spells, features and conditions, beside what the one that is picked does.

import { icon } from "../components/icons.js";
import { askFirst } from "../preparing/asking.js";
import { heading, nothingYet } from "../preparing/frame.js";
import { attempt, go, only, place } from "../preparing/place.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { capital } from "../shared/words.js";
import { understood } from "./ability-line.js";
import { filters, newsLine, orWhyNot, pager, rowList, tabs } from "./lists.js";

const FILTERS = ["spells", "words", "rules", "edition", "kind", "mine"];

/** @type {Server.SpellList} */
let list;
/** @type {Server.OpenSpell | null} */
let open = null;
let missing = "";

export const listPlace = () => only([...FILTERS, "page"]);
export const books = () => only(["rules", "edition"]);

/** @param {{name: string, condition: boolean}} spell */
export const placeOf = ({ name, condition }) => ({ spell: name, condition: condition ? "1" : "" });

export const fetchSpell = (at = place) =>
  fetchFrom("library/spell", { ...books(), name: at.spell, condition: Boolean(at.condition) });

/** @param {() => boolean} isLatest */
async function load(isLatest) {
  const found = await fetchFrom("library/spells", listPlace());
  const at = place.spell ? place : found.rows[0] && placeOf(found.rows[0]);
  const outcome = await orWhyNot(at && fetchSpell(at));
  if (isLatest()) [list, [open, missing]] = [found, outcome];
}

/** @param {Server.OpenSpell} spell */
async function remove({ form, version, covers }) {
  const { name, condition } = form;
  const yes = covers
    ? await askFirst(`Go back to the original ${name}?`, "Your edits will be lost.", "Go back")
    : await askFirst(`Remove ${name}?`, "Fights keep their own copy, but creatures that know it lose it.", "Remove");
  if (!yes) return;
  await sendTo("library/spell/remove", { name, condition, version });
  const told = covers ? `${capital(name)} is as it came.` : `Removed ${name}.`;
  await go({ ...listPlace(), ...(covers && placeOf(form)) }, { replace: true, told });
}

/** @param {{name: string, condition: boolean}} spell */
const emblem = ({ name, condition }) =>
  h("span", { class: "library-emblem" }, icon(name, condition ? "condition" : "spell"));

/** @param {Server.SpellRow} row */
const rowOf = (row) => ({
  key: JSON.stringify(placeOf(row)),
  chosen: open?.form.name === row.name && open.form.condition === row.condition,
  content: [
    emblem(row),
    h("span", { class: "about" }, h("b", {}, capital(row.name)), h("small", { class: "quiet" }, row.kind)),
    row.own && h("span", { class: "chip" }, "yours"),
  ],
  to: { ...listPlace(), ...placeOf(row) },
});

/** @param {Server.OpenSpell} spell */
function picked(spell) {
  const { form, book, covers } = spell,
    here = { ...listPlace(), ...placeOf(form) };
  return [
    h(
      "header",
      { class: "library-title" },
      emblem(form),
      h(
        "div",
        {},
        h("h2", { class: "title" }, capital(form.name)),
        h("p", { class: "quiet" }, book ? `In your book ${book}, for all rules` : "Comes with Fracas"),
      ),
      h(
        "div",
        { class: "row" },
        button([icon("edit"), "Edit"], () => go({ ...here, edit: "1" })),
        button("Copy", () => go({ ...here, copy: "1" })),
        book &&
          button(covers ? [icon("undo"), "Original"] : "Remove", () => attempt(() => remove(spell)), {
            class: !covers && "danger",
          }),
      ),
    ),
    h("div", { class: "printed" }, h("p", {}, h("i", {}, form.text)), understood(spell.understood)),
  ];
}

function draw() {
  const { search, choice, mine } = filters(FILTERS);
  /** @param {string} condition */
  const make = (condition) => go({ ...listPlace(), new: "1", condition });
  return [
    heading(
      "Library",
      "",
      tabs("Spells"),
      button("New condition", () => make("1")),
      button([icon("add"), "New spell"], () => make(""), { class: "primary" }),
    ),
    h(
      "div",
      { key: "spell filters", class: "library-filters", role: "search" },
      search("Search the books"),
      choice("kind", "Kind", [["", "Any"], ...list.kinds]),
      choice("rules", "Rules", list.rules),
      list.editions.length > 0 && choice("edition", "Edition", list.editions),
      mine(),
    ),
    newsLine(),
    list.paging.total === 0 && !open
      ? nothingYet(
          "spell",
          "Nothing in the books is like that.",
          button("Show everything", () => go({ spells: "1" })),
        )
      : h(
          "div",
          { key: "spells", class: "library-split" },
          h(
            "section",
            { class: "panel library-list", "aria-label": "Spells" },
            rowList("Spells found", list.rows.map(rowOf)),
            list.paging.total > 0 && pager(list.paging, FILTERS),
          ),
          h(
            "section",
            { id: "preview", class: "panel library-picked", "aria-label": "The spell" },
            open ? picked(open) : h("p", { class: "quiet padded" }, missing),
          ),
        ),
  ];
}

/** @type {import("../preparing/place.js").View} */
export const spells = { load, draw };
