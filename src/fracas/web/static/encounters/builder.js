// The encounter builder: its parts in order, and saving it.

import { icon } from "../components/icons.js";
import { closeDraft } from "../preparing/draft.js";
import { field } from "../preparing/field.js";
import { addressOf, heading, part } from "../preparing/frame.js";
import { button, input } from "../shared/controls.js";
import { find, h } from "../shared/dom.js";
import { remark } from "../shared/remark.js";
import { fetchFrom, sendTo } from "../shared/server.js";
import { balancePanel } from "./balance.js";
import { box, choice, countEachClick } from "./controls.js";
import { foesPart } from "./foes.js";
import { mapPart } from "./ground.js";
import { attempt, draw, here, render, renderBeside, startFight } from "./page.js";
import { partyPart } from "./party.js";
import { unfolded } from "./troops.js";
import { verdictInBrief, verdictPanel } from "./verdict.js";
import { begin, canUndo, changed, draft, forgetChanges, heard, mistakes, outline, typed, undo } from "./work.js";

/** The name that it is stored under, if it is. */
let stored = "";
let asText = false;
/** @type {Set<string>} Passages that have been typed in, which stay in sight even when emptied. */
const shown = new Set();

/**
 * @param {Server.OpenEncounter} opened
 * @param {boolean} worthSaving As it is: it is a copy of something.
 */
export async function build(opened, worthSaving) {
  const [catalog, { parties }] = await Promise.all([fetchFrom("catalog"), fetchFrom("shelves")]);
  const saved = parties.map((party) => party.name);
  stored = opened.version ? opened.name : "";
  begin(opened);
  const about = opened.remark || (worthSaving ? "It is not among your encounters until you save it." : "");
  const column = () => [keeping(), verdictPanel(heard.behind, heard.trouble), balancePanel()];
  const whole = () => [
    heading(
      stored || "New encounter",
      stored ? "" : about,
      stored && !draft().unsaved && h("a", { href: addressOf("lab", { encounter: stored }) }, "Open in the Lab"),
      button([icon("left"), "All encounters"], leave, { class: "plain" }),
      button(asText ? "Edit with the form" : "Edit as text", () => attempt(switchOver)),
    ),
    h(
      "div",
      { key: "builder", class: "builder" },
      h(
        "div",
        { class: "form" },
        h("div", { class: "panel padded basics" }, nameBox(), !asText && basics(catalog)),
        !asText && [foesPart(), partyPart(saved), mapPart()],
        commandsPart(),
      ),
      h("div", { class: "beside" }, column()),
    ),
  ];
  draw(whole, column);
  render();
  if (!opened.name) find("input[name=title]")?.focus();
}

async function leave() {
  if (await closeDraft()) location.href = here();
}

const nameBox = () =>
  field("name", "Name of the encounter", draft().mistakes, (props) =>
    input("title", {
      ...props,
      value: draft().value.name,
      oninput: ({ currentTarget }) => {
        draft().value.name = currentTarget.value;
        const mended = draft().mistakes.name;
        delete draft().mistakes.name;
        (mended ? render : renderBeside)();
      },
    }),
  );

/** @param {Server.Catalog} catalog */
function basics({ rule_sets: ruleSets, systems }) {
  const view = heard.rehearsal?.view;
  /** @type {(key: "rules" | "system", all: {id: string, name: string}[]) => [string, string][]} */
  const choices = (key, all) => {
    const usual = all.find(({ id }) => id === view?.[key]);
    const asUsual = usual ? `${usual.name} (as usual)` : "As usual";
    /** @type {[string, string][]} */
    const unsaid = outline()[key] ? [] : [["", asUsual]];
    return [...unsaid, ...all.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]))];
  };
  const system = systems.find(({ id }) => id === (outline().system || view?.system));
  return [
    box(outline(), "about", "A line about it"),
    choice(outline(), "rules", "Rules", choices("rules", ruleSets)),
    choice(outline(), "system", "Initiative system", choices("system", systems), system?.summary),
  ];
}

/** @param {Server.Passage} passage */
function passageBox(passage) {
  const { id, text, before } = passage;
  const shortened = before.length > 50 ? `${before.slice(0, 50)}…` : before;
  const place = before ? `Before “${shortened}”` : "At the end";
  const label = asText ? "All of its commands" : place;
  const hint = before || asText ? "" : "One to a line, such as: Goblin: react evade always";
  /** @param {On<HTMLTextAreaElement>} event */
  const oninput = ({ currentTarget }) => {
    passage.text = currentTarget.value;
    shown.add(id);
    typed();
  };
  const rows = Math.min(30, Math.max(asText ? 16 : 2, text.split("\n").length + 1));
  return field(
    id,
    label,
    mistakes(),
    (props) => h("textarea", { ...props, rows, value: text, spellcheck: "false", oninput }),
    hint,
  );
}

function commandsPart() {
  const passages = outline().passages.filter(({ id, text, before }) => !before || text.trim() || shown.has(id));
  return part(
    asText ? "Commands" : "Other commands",
    h("div", { class: "panel padded passages" }, passages.map(passageBox)),
  );
}

/** @returns {Promise<void>} */
async function switchOver() {
  const [was, sent] = [draft().unsaved, JSON.stringify(outline())];
  const next = await sendTo("encounters/reread", { outline: outline(), as_text: !asText });
  if (sent !== JSON.stringify(outline())) return switchOver();
  [draft().value.outline, asText] = [next, !asText];
  if (!was) draft().saved = JSON.stringify(draft().value);
  unfolded.clear();
  shown.clear();
  forgetChanges();
  changed();
}

async function save() {
  while (draft().saving) await draft().saving; // more may have been typed since that one
  const { value } = draft();
  const kept = await draft().save((version) => sendTo("encounters/save", { ...value, was: stored, version }));
  if (!kept) {
    if (Object.keys(draft().mistakes).length) remark("Not saved. Mend what is marked.");
    setTimeout(() => find("[aria-invalid=true], .lines .refusal")?.focus());
    return false;
  }
  stored = kept.name;
  history.replaceState(null, "", here({ edit: stored }));
  remark(`Saved ${stored}.`);
  return true;
}

function stepBack() {
  if (!canUndo()) return;
  render(); // typing draws nothing at first, and a box is put back only if it differs from its last drawing
  countEachClick();
  undo();
}

function keeping() {
  const pending = draft().unsaved || !stored;
  const start = async () => (!pending || (await save())) && startFight(stored);
  return h(
    "div",
    { key: "keeping", class: "row keeping" },
    verdictInBrief(heard.behind),
    button("Save", () => attempt(save), { class: pending ? "primary" : null }),
    button(pending ? "Save and start" : "Start", () => attempt(start), {
      class: pending ? null : "primary",
    }),
    // A disabled button would drop the focus, and the next one along saves.
    button("Undo", stepBack, { "aria-disabled": !canUndo() }),
    h("span", { class: "quiet state" }, pending ? "Not saved" : "Saved"),
  );
}
