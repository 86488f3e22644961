// The form for a whole party.

import { icon } from "../components/icons.js";
import { askFirst } from "../preparing/asking.js";
import { Draft } from "../preparing/draft.js";
import { field } from "../preparing/field.js";
import { fileButton } from "../preparing/files.js";
import { heading } from "../preparing/frame.js";
import { attempt, go, place, render } from "../preparing/place.js";
import { button, form, input, menu, submit } from "../shared/controls.js";
import { find, findAll, h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, Refusal, sendTo } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { memberForm, noteMaster, rowOf } from "./member.js";

/** @type {() => Child} */
let drawForm;

/** @param {() => boolean} isLatest */
async function load(isLatest) {
  const { parties, rules } = await fetchFrom("parties");
  if (!isLatest()) return;
  const name = place.edit ?? place.copy;
  const party = parties.find((each) => each.name === name) ?? null;
  if (name && !party) {
    await go({}, { replace: true });
    throw new Refusal(`There is no party called ${name}.`);
  }
  drawForm = editor(rules, party, Boolean(place.copy));
}

/** @type {import("../preparing/place.js").View} */
export const partyEditor = { load, draw: () => drawForm() };

/**
 * Gives the function that draws it.
 * @param {Server.PartyRules[]} ruleSets
 * @param {Server.PartySheet | null} party
 * @param {boolean} copy
 */
function editor(ruleSets, party, copy) {
  const rulesOf = (/** @type {string} */ id) => ruleSets.find((each) => each.id === id) ?? ruleSets[0];
  const newRow = (/** @type {string} */ id) => rowOf(null, rulesOf(id));
  const first = rulesOf(party?.rules ?? "").id;
  const suffix = copy ? " copy" : "";
  const draft = new Draft(
    {
      name: party ? `${party.name}${suffix}` : "",
      rules: first,
      rows: party ? party.members.map((member) => rowOf(member, rulesOf(first))) : [newRow(first)],
    },
    copy ? "" : (party?.version ?? ""),
  );
  const { value } = draft;
  for (const row of value.rows) noteMaster(row, value.rows);
  /** @type {string[]} */
  let report = [];

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    render();
  }

  const save = () =>
    attempt(async () => {
      const { name, rules, rows } = value;
      const members = rows.map((row) => row.typed);
      const saved = await draft.save((version) =>
        sendTo("parties/edit", { name, rules, members, was: party?.name ?? "", copy, version }),
      );
      if (!saved) return;
      remark(`Saved ${saved.name}.`);
      await go({});
    });

  function addMember() {
    change(() => value.rows.push(newRow(value.rules)));
    findAll(".member-form [name=name]").pop()?.focus();
  }

  /** @param {number} index */
  function dropMember(index) {
    change(() => {
      value.rows.splice(index, 1);
      draft.mistakes = {}; // which go by number
    });
    find("#add-member")?.focus();
  }

  /**
   * The sheets go to the library, and each is given to the member of its name, or to a new one.
   * @param {File[]} files
   */
  const importSheets = (files) =>
    attempt(async () => {
      report = [];
      for (const file of files) {
        let done = await sendTo("library", file, { file: file.name });
        const old = done.in_the_way.join(", ");
        if (old && (await askFirst("Replace the earlier sheet?", `The library has ${old}.`, "Replace")))
          done = await sendTo("library", file, { file: file.name, replace: true });
        report.push(...done.report);
        if (!done.in_the_way.length) done.names.forEach(giveSheet);
      }
    });

  /** @param {string} name */
  function giveSheet(name) {
    const rows = value.rows;
    const spare = rows.find(({ typed }) => typed.name === name) ?? rows.find(({ typed }) => !typed.name);
    const row = spare ?? sure(rows[rows.push(newRow(value.rules)) - 1]);
    Object.assign(row.typed, { name, like: name, calling: "", level: "", figures: {}, hp: "", left: {} });
    row.fromLibrary = true;
  }

  /** @param {On<HTMLSelectElement>} event */
  const chooseRules = ({ currentTarget }) =>
    change(() => {
      value.rules = currentTarget.value;
      const { classes, figures } = rulesOf(value.rules);
      for (const { typed } of value.rows) {
        if (!classes.some(({ name }) => name === typed.calling)) typed.calling = "";
        typed.figures = Object.fromEntries(Object.entries(typed.figures).filter(([name]) => name in figures));
      }
    });

  return () =>
    form(
      { key: "editor", class: "part party-form", novalidate: true },
      save,
      heading(
        party && !copy ? party.name : "New party",
        "",
        button("Cancel", () => go({})),
        submit("Save"),
      ),
      h(
        "div",
        { class: "panel padded fields wide" },
        field("name", "Name of the party", draft.mistakes, (props) =>
          input("party", {
            ...props,
            value: value.name,
            "data-first": true,
            oninput: (event) => change(() => (value.name = event.currentTarget.value)),
          }),
        ),
        field("rules", "Rules", draft.mistakes, (props) =>
          menu(
            { ...props, value: value.rules, onchange: chooseRules },
            ruleSets.map(({ id, name }) => [id, name]),
          ),
        ),
      ),
      value.rows.map((row, index) =>
        memberForm(row, {
          index,
          rows: value.rows,
          rules: rulesOf(value.rules),
          mistakes: draft.mistakes,
          change,
          drop: () => dropMember(index),
        }),
      ),
      h(
        "p",
        { key: "members", class: "refusal", role: "alert", hidden: !draft.mistakes.members },
        draft.mistakes.members,
      ),
      h(
        "div",
        { key: "adding", class: "row" },
        button([icon("add"), "Add a member"], addMember, { id: "add-member" }),
        fileButton([icon("book"), "Import sheets"], importSheets, { multiple: true }),
        h("span", { class: "quiet" }, "From D&D Beyond, Foundry or Fight Club. Import one again after a new level."),
      ),
      h(
        "div",
        { key: "report", id: "report", role: "status" },
        report.map((line) => h("p", {}, line)),
      ),
    );
}
